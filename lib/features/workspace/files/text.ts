import { nestsDeeperThan, parseJson } from '../../../base/json.ts';
import { declaredEncoding, decodeText } from '../../../base/text-file.ts';

/** How deep the JSON of a workspace file may nest. Most code that walks a value recurses. */
export const MAX_NESTING = 100;

export function isBinary(bytes: Uint8Array): boolean {
  return /[^\P{Cc}\t\n\r\f\x80-\x9f]/u.test(decodeText(bytes.subarray(0, 8192)));
}

/** Encodes new text for a file as the file was saved before, so that a diff shows only what changed. */
export function encodeText(text: string, like: Uint8Array = new Uint8Array()): Uint8Array {
  const encoding = declaredEncoding(like);
  const start = new TextDecoder(encoding, { ignoreBOM: true }).decode(like.subarray(0, 3));
  const mark = start.startsWith('\ufeff') ? '\ufeff' : '';
  const saved = mark + (decodeText(like).includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  if (encoding === 'utf-8') return new TextEncoder().encode(saved);
  const units = new DataView(new ArrayBuffer(saved.length * 2));
  for (let i = 0; i < saved.length; i++) units.setUint16(i * 2, saved.charCodeAt(i), encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? a.length === b.length && a.every((byte, i) => byte === b[i]) : a === b;
}

/** Undefined if the text is not JSON, or nests too deeply. */
export function parseFileJson(text: string): unknown {
  const value = parseJson(text.replace(/^\ufeff/, ''));
  return nestsDeeperThan(value, MAX_NESTING) ? undefined : value;
}

export function readJson(bytes: Uint8Array | undefined): unknown {
  return bytes && parseFileJson(decodeText(bytes));
}
