import { getBOMEncoding } from '@exodus/bytes/encoding-browser.js';
import { decodeText, encodingOf } from '../../../base/text-file.ts';
import { parseFileJson } from '../../site-maps/index.ts';

/** Encodes new text for a file as the file was saved before, so that a diff shows only what changed. */
export function encodeText(text: string, like: Uint8Array = new Uint8Array()): Uint8Array {
  const found = getBOMEncoding(like) ?? encodingOf(like);
  const encoding = found.startsWith('utf-16') ? found : 'utf-8';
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

export function readJson(bytes: Uint8Array | undefined): unknown {
  return bytes && parseFileJson(decodeText(bytes));
}
