import * as z from 'zod/mini';

const lineSchema = z.object({
  text: z.string(),
  /** The texts of its elements, if it has several. */
  parts: z.optional(z.array(z.string())),
  kind: z.optional(z.enum(['error', 'notice', 'heading', 'item'])),
  /** It was written or shown since the mark, or the page has none. */
  fresh: z.optional(z.boolean()),
});

/** What `dom.lines` gives. */
export const linesSchema = z.object({
  url: z.string(),
  /** Another for each page load. */
  load: z.number(),
  status: z.number(),
  /** The page asks for a password. */
  login: z.boolean(),
  /** It marks a field's value as wrong. */
  invalid: z.boolean(),
  /** It shows that it is loading. */
  busy: z.boolean(),
  truncated: z.boolean(),
  lines: z.array(lineSchema),
});

export type Line = z.infer<typeof lineSchema>;
export type PageLines = z.infer<typeof linesSchema>;
