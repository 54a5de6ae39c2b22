import * as z from 'zod/mini';

export const MAX_QUESTION_CHARS = 500;
export const MAX_ANSWER_CHARS = 2000;

/** What a site's owner may learn of one answer. */
export const feedbackSchema = z.object({
  verdict: z.enum(['up', 'down', 'unanswered']),
  /** The answer's id, which says nothing of the visitor. A later rating of it replaces an earlier one. */
  id: z.string().check(z.maxLength(100)),
  question: z.string().check(z.maxLength(MAX_QUESTION_CHARS)),
  answer: z.string().check(z.maxLength(MAX_ANSWER_CHARS)),
  /** The path of the page that it was asked on. */
  page: z.string().check(z.maxLength(2000)),
});

export type Feedback = z.infer<typeof feedbackSchema>;
