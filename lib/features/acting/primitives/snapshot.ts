import * as z from 'zod/mini';

const markSchema = z.object({
  ref: z.string(),
  x: z.number(),
  y: z.number(),
  width: z.number(),
  height: z.number(),
});

/** Where a control shows in the viewport. */
export type Mark = z.infer<typeof markSchema>;

/** One document's answer to `page.snapshot`. */
export const snapshotSchema = z.object({
  url: z.string(),
  title: z.string(),
  /** The lines nearest to the viewport. */
  outline: z.string(),
  /** Those and the lines further off, so that a change shows wherever it is. */
  wide: z.string(),
  /** The page has more than even that. */
  partial: z.boolean(),
  left_out: z.object({ above: z.number(), below: z.number() }),
  foreign_frames: z.array(z.string()),
  /** A dialog lies over the page, and the lines are the dialog's. */
  covered: z.boolean(),
  /** The page scrolls further down. */
  goes_on: z.boolean(),
  /** Another for each page load. */
  load: z.number(),
  marks: z.optional(z.array(markSchema)),
});

export type Snapshot = z.infer<typeof snapshotSchema>;
