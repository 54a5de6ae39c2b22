import * as z from 'zod/mini';
import type { Failure, Outcome } from '../base/failure.ts';
import type { SessionEvent, SessionState } from '../chat/state.ts';

export const tabSchema = z.object({
  id: z.number(),
  windowId: z.number(),
  url: z.string(),
  title: z.string(),
  incognito: z.boolean(),
});

/** What a view had on screen: a tab, and the shelf of the conversation beside it. */
const shownSchema = z.object({
  tab: tabSchema,
  shelf: z.string(),
});

export const viewMessageSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('command'),
    id: z.number(),
    name: z.string(),
    input: z.optional(z.unknown()),
    shown: z.optional(shownSchema),
  }),
  /** The view saw a gap in the events and wants a new snapshot. */
  z.object({ type: z.literal('resync') }),
]);

export type ViewMessage = z.infer<typeof viewMessageSchema>;

export type HostMessage =
  | { type: 'snapshot'; seq: number; state: SessionState }
  | { type: 'event'; seq: number; event: SessionEvent }
  | { type: 'outcome'; id: number; outcome: Outcome<unknown> }
  | { type: 'notice'; notice: Failure };

/** A view's end of its line to the host: a Chrome port, or plain calls in the widget. */
export interface Link {
  send(message: ViewMessage): void;
  close(): void;
}

export type Connect = (receive: (message: HostMessage) => void, closed: () => void) => Link;
