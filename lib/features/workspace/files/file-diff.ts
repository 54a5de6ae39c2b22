import { structuredPatch } from 'diff';
import { decodeText } from '../../../base/text-file.ts';
import { isBinary } from '../../site-maps/index.ts';

const MAX_EDITS = 2000;

/** The lines of a unified diff, each starting with `+`, `-`, a space or `@@`. Undefined for a binary file. */
export function diffLines(before: Uint8Array | undefined, after: Uint8Array): string[] | undefined {
  const [old = '', now = ''] = [before, after].map(
    (bytes) => bytes && decodeText(bytes).replaceAll('\r\n', '\n'),
  );
  if (isBinary(old) || isBinary(now)) return undefined;
  const patch = structuredPatch('', '', old, now, '', '', { context: 3, maxEditLength: MAX_EDITS });
  // Past that many edits, all that went and all that came is as readable, and takes no search.
  if (!patch) return [...marked('-', old), ...marked('+', now)];
  return patch.hunks.flatMap(({ newStart, lines }) => [
    `@@ ${newStart}`,
    ...lines.filter((line) => !line.startsWith('\\')),
  ]);
}

function marked(mark: string, text: string): string[] {
  return text ? text.split('\n').map((line) => mark + line) : [];
}
