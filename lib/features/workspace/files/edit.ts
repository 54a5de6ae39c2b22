import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import type { Files } from './files.ts';
import { contentSchema, toBytes, toContent } from './storage.ts';
import { sameBytes } from './text.ts';

const version = z.optional(contentSchema);

/** Each file as it was, as the checkout had it, and as it became. */
export const undoSchema = z.array(
  z.object({ path: z.string(), before: version, base: version, after: version }),
);

export type Undo = z.infer<typeof undoSchema>;

/** The user's own changes. A file with no bytes is deleted from the workspace, and not from any folder. */
export async function editFiles(
  files: Files,
  changes: { path: string; bytes?: Uint8Array }[],
): Promise<Undo> {
  const undo: Undo = [];
  for (const { path, bytes } of changes) {
    const [before, base, after] = [await files.read(path), await files.base(path), bytes].map(
      (it) => it && toContent(it),
    );
    await (bytes ? files.write(path, bytes) : files.restore(path, undefined, undefined));
    undo.push({ path, before, base, after });
  }
  return undo;
}

export async function undoEdit(files: Files, undo: Undo): Promise<void> {
  for (const { path, after } of undo) {
    if (!sameBytes(await files.read(path), after && toBytes(after)))
      throw new SidelongError('target_changed', `${path} has changed again since, so it was left as it is.`);
  }
  for (const { path, before, base } of undo)
    await files.restore(path, before && toBytes(before), base && toBytes(base));
}
