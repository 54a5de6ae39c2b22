import * as z from 'zod/mini';
import { gapSchema } from './source.ts';

export const MAX_ADDED = 8;
const MAX_SELECTION_CHARS = 1_000_000;

const documentSchema = z.object({
  title: z.string(),
  passages: z
    .array(z.object({ markdown: z.string(), page: z.optional(z.number()) }))
    .check(z.refine((passages) => passages.length > 0, 'the file is still being read')),
  gaps: z.array(gapSchema),
});

/** What a user can add to a prompt for Sidelong to read. */
export const addedShape = {
  /** Text selected on the prompt's page. */
  selection: z.optional(z.string().check(z.maxLength(MAX_SELECTION_CHARS))),
  tabs: z.optional(
    z.array(z.object({ id: z.number(), url: z.string(), title: z.string() })).check(z.maxLength(MAX_ADDED)),
  ),
  /** The text of attached documents. The files themselves are not kept. */
  documents: z.optional(z.array(documentSchema).check(z.maxLength(MAX_ADDED))),
};

export type AddedDocument = z.infer<typeof documentSchema>;

export function hasAdded({
  selection,
  tabs,
  documents,
}: z.infer<z.ZodMiniObject<typeof addedShape>>): boolean {
  return Boolean(selection || tabs?.length || documents?.length);
}
