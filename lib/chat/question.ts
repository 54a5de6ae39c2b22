import * as z from 'zod/mini';

/** A call that waits for the user's yes. */
export interface Approval {
  kind: 'approval';
  tool: string;
  /** It may quote the page. */
  summary: string;
  /** The origin where it happens, or empty if it happens inside Sidelong. */
  site: string;
  /** Who gets `text`, or sees the action: the site, a frame in it, a link's target, `clipboard`. */
  receiver: string;
  text?: string;
  /** Where the conversation has text from, besides the receiver. */
  foreign: string[];
  consequential: boolean;
  unforeseen?: boolean;
  /** A yes also covers the turn's further ordinary clicks and typing there. */
  coversTurn: boolean;
  /** A yes also covers the ordinary steps of this stored action. */
  coversSteps: boolean;
  authorizesTab: boolean;
  /** Always allow is on offer. */
  grantable: boolean;
}

/** What a run can ask the user before it goes on, by kind. A feature adds its own here. */
export interface Questions {
  approval: Approval;
}

export type Question = Questions[keyof Questions];

export const MAX_REASON_CHARS = 2000;

export const replySchema = z.object({
  choice: z.enum(['yes', 'always', 'no']),
  reason: z.optional(z.string().check(z.maxLength(MAX_REASON_CHARS))),
});

export type Reply = z.infer<typeof replySchema>;
