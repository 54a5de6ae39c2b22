import * as z from 'zod/mini';

const citablePassageSchema = z.object({
  /** The number that the model cites, unique within a conversation. */
  n: z.number(),
  /** Where the passage's Markdown stands in the text that was sent. */
  start: z.number(),
  end: z.number(),
  page: z.optional(z.number()),
  seconds: z.optional(z.number()),
  frameOrigin: z.optional(z.string()),
  /** Its own page, in a source that was gathered from several. */
  from: z.optional(z.object({ url: z.string(), title: z.string(), heading: z.optional(z.string()) })),
});

export const gapSchema = z.object({ code: z.string(), message: z.string() });

/** What a reading of a page covered. It is stored beside the exact text that the model was given. */
export const sourceSchema = z.object({
  url: z.string(),
  title: z.string(),
  passages: z.array(citablePassageSchema),
  /** The text that was sent, when the page went in sections and the result holds only the notes on them. */
  sections: z.optional(z.string()),
  totalPassages: z.number(),
  sentChars: z.number(),
  totalChars: z.number(),
  gaps: z.array(gapSchema),
  /** The totals are of the main content, and the page has other text beside it. */
  mainOnly: z.optional(z.boolean()),
});

export type Source = z.infer<typeof sourceSchema>;
