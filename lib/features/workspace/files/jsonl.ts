import { decodeText, unicodeOf } from '../../../base/text-file.ts';
import { encodeText, escapeJson } from './text.ts';

/** Adds a line in the file's own encoding, and leaves every earlier byte as it is. */
export function appendLine(before: Uint8Array | undefined, value: unknown): Uint8Array {
  const existing = before ?? new Uint8Array();
  const separator = /[^\r\n]$/.test(decodeText(existing).slice(-1)) ? '\n' : '';
  // Escaped, so that the line reads the same in a file that is not UTF-8.
  const json = JSON.stringify(value);
  const line = unicodeOf(existing) ? json : escapeJson(json);
  const added = encodeText(`${separator}${line}\n`, existing).subarray(encodeText('', existing).length);
  const joined = new Uint8Array(existing.length + added.length);
  joined.set(existing);
  joined.set(added, existing.length);
  return joined;
}
