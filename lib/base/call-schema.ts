import * as z from 'zod/mini';

const id = z.int();

export const failureSchema = z.object({ code: z.string(), message: z.string() });

/** A message of `calls.ts`, from a sender that may send anything. */
export const callMessageSchema = z.discriminatedUnion('type', [
  z.object({ type: z.literal('request'), id, method: z.string(), params: z.optional(z.unknown()) }),
  z.object({ type: z.literal('result'), id, value: z.optional(z.unknown()) }),
  z.object({ type: z.literal('failure'), id, failure: failureSchema }),
  z.object({ type: z.literal('cancel'), id }),
]);
