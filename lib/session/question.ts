import * as z from 'zod/mini';

/** Something that a run asks the user before it goes on. */
export type Question = { kind: 'many_requests'; requests: number };

export const replySchema = z.object({
  choice: z.enum(['yes', 'always', 'no']),
  reason: z.optional(z.string().check(z.maxLength(2000))),
});

export type Reply = z.infer<typeof replySchema>;
