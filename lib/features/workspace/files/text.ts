import { SidelongError } from '../../../base/failure.ts';
import { decodeText, unicodeOf } from '../../../base/text-file.ts';
import { parseFileJson } from '../../site-maps/index.ts';

const NOT_ASCII = /[^\0-\x7f]/g;
/** Windows-1252's characters from 128 up. */
const WESTERN = decodeText(Uint8Array.from({ length: 128 }, (_, index) => 128 + index));

export const escapeJson = (json: string): string =>
  json.replace(NOT_ASCII, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);

function unchanged(cause: string): SidelongError {
  const message = `${cause}, so it was left as it is. Save it as UTF-8, and upload it again.`;
  return new SidelongError('unreadable_file', message);
}

/** The file may be in another encoding than it was read in, so each character goes back to its byte. */
function toWestern(text: string): Uint8Array {
  const fitting = text.replace(NOT_ASCII, (unit) => (WESTERN.includes(unit) ? unit : escapeJson(unit)));
  if (fitting !== text && parseFileJson(text) === undefined)
    throw unchanged("The file's encoding cannot hold the new text");
  return Uint8Array.from(fitting, (unit) =>
    unit < '\x80' ? unit.charCodeAt(0) : 128 + WESTERN.indexOf(unit),
  );
}

function toUnicode(text: string, encoding: string): Uint8Array {
  if (encoding === 'utf-8') return new TextEncoder().encode(text);
  const units = new DataView(new ArrayBuffer(text.length * 2));
  for (let i = 0; i < text.length; i++) units.setUint16(i * 2, text.charCodeAt(i), encoding === 'utf-16le');
  return new Uint8Array(units.buffer);
}

/** Encodes new text for a file as the file was saved before, so that a diff shows only what changed. */
export function encodeText(text: string, like: Uint8Array = new Uint8Array()): Uint8Array {
  const encoding = unicodeOf(like);
  const before = decodeText(like);
  const saved = before.includes('\r\n') ? text.replace(/\r?\n/g, '\r\n') : text;
  if (!encoding) return toWestern(saved);
  const mark = ['', '\ufeff'].find((start) => sameBytes(toUnicode(start + before, encoding), like));
  if (mark === undefined) throw unchanged(`The file has bytes that are not ${encoding.toUpperCase()}`);
  return toUnicode(mark + saved, encoding);
}

export function sameBytes(a: Uint8Array | undefined, b: Uint8Array | undefined): boolean {
  return a && b ? a.length === b.length && a.every((byte, i) => byte === b[i]) : a === b;
}

export function readJson(bytes: Uint8Array | undefined): unknown {
  return bytes && parseFileJson(decodeText(bytes));
}
