import * as z from 'zod/mini';
import { dig } from '../base/json.ts';
import { lenient } from './lenient.ts';
import type { ModelErrorCode } from './model.ts';

/** About half a minute of work, past which no visitor would wait. */
export const MAX_TRIES = 65_536;

const termsSchema = z.object({
  api: z.enum(['chat', 'responses']),
  maxBodyBytes: z.number(),
  /** The owner keeps a log of ratings and unanswered questions. */
  feedback: z.optional(z.boolean()),
  /** What a pass is made from. Absent when the site asks for none. */
  challenge: z.optional(z.object({ salt: z.string(), tries: z.number().check(z.maximum(MAX_TRIES)) })),
});

const noteSchema = z.object({
  terms: termsSchema,
  failure: z.optional(z.custom<ModelErrorCode>((code) => /^model_\w+$/.test(String(code)))),
  /** A new pass is all that the request lacks. */
  needsPass: z.optional(z.boolean()),
  contextTokens: z.optional(z.number()),
  /** The abilities that the provider's own words named. */
  refused: z.optional(z.array(z.string())),
});

/** What Sidelong's gateway asks of a request. */
export type GatewayTerms = z.infer<typeof termsSchema>;

/** What the gateway adds, as `sidelong`, to its list of models and to each error. */
export type GatewayNote = z.infer<typeof noteSchema>;

/** Nothing, if the answer is another server's. */
export function gatewayNote(body: unknown): GatewayNote | undefined {
  return lenient(noteSchema).parse(dig(dig(body, 'error') ?? body, 'sidelong'));
}
