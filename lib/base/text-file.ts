import { getBOMEncoding, legacyHookDecode } from '@exodus/bytes/encoding-browser.js';

const isAscii = (byte = 0): boolean => byte > 8 && byte < 127;

/** The file's form of Unicode, if it has one. UTF-16 with no mark is known by its start, as in RFC 4627. */
export function unicodeOf(bytes: Uint8Array): string | undefined {
  const marked = getBOMEncoding(bytes);
  if (marked) return marked;
  const [a, b, c, d] = bytes;
  if (isAscii(a) && b === 0 && (c || d)) return 'utf-16le';
  if (a === 0 && isAscii(b) && (c || d)) return 'utf-16be';
  try {
    new TextDecoder('utf-8', { fatal: true }).decode(bytes);
    return 'utf-8';
  } catch {
    return undefined;
  }
}

/** What is not Unicode is taken for Windows-1252, in which any bytes can be written back as they were. */
export function decodeText(bytes: Uint8Array): string {
  return legacyHookDecode(bytes, unicodeOf(bytes) ?? 'windows-1252');
}
