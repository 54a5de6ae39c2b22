import * as z from 'zod/mini';

/** The arguments of `task.plan`, which is all that there is to it: the chat shows the latest call's. */
export const planSchema = z.object({
  steps: z.array(z.string().check(z.maxLength(200))).check(z.maxLength(30)),
  done: z._default(z.number(), 0),
});
