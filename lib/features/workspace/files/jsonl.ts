import { decodeText } from '../../../base/text-file.ts';
import { encodeText } from './text.ts';

/** Adds a line in the file's own encoding, and leaves every earlier byte as it is. */
export function appendLine(before: Uint8Array | undefined, value: unknown): Uint8Array {
  const existing = before ?? new Uint8Array();
  const separator = /[^\r\n]$/.test(decodeText(existing).slice(-1)) ? '\n' : '';
  // Escaped, so that the line reads the same in a file that is not UTF-8.
  const json = JSON.stringify(value);
  const line = isUnicode(existing)
    ? json
    : json.replace(/[^\0-\x7f]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
  const added = encodeText(`${separator}${line}\n`, existing).subarray(encodeText('', existing).length);
  const joined = new Uint8Array(existing.length + added.length);
  joined.set(existing);
  joined.set(added, existing.length);
  return joined;
}

function isUnicode(bytes: Uint8Array): boolean {
  return encodeText(decodeText(bytes).replaceAll('\r\n', '\n'), bytes).length === bytes.length;
}
