import { declaredEncoding, decodeText } from '../../common/decode-text.ts';
import { parseJson } from '../../common/json.ts';

export function isBinary(bytes: Uint8Array): boolean {
  return /[^\P{Cc}\t\n\r\f\x80-\x9f]/u.test(decodeText(bytes.subarray(0, 8192)));
}

/** Encodes new text for a file as the file was saved before, so that a diff shows only what changed. */
export function encodeText(text: string, like: Uint8Array = new Uint8Array()): Uint8Array {
  const encoding = declaredEncoding(like);
  const mark = [0xef, 0xfe, 0xff].includes(like[0] ?? 0) ? '\ufeff' : '';
  const saved = mark + (decodeText(like).includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text);
  if (encoding === 'utf-8') return new TextEncoder().encode(saved);
  const units = new DataView(new ArrayBuffer(saved.length * 2));
  for (let i = 0; i < saved.length; i++) units.setUint16(i * 2, saved.charCodeAt(i), encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? a.length === b.length && a.every((byte, i) => byte === b[i]) : a === b;
}

/** The JSON of a file, or undefined if it has none. */
export function readJson(bytes: Uint8Array | undefined): unknown {
  return bytes && parseJson(decodeText(bytes));
}
