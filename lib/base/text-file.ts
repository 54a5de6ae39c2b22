type Encoding = 'utf-8' | 'utf-16le' | 'utf-16be' | 'windows-1252';

export function declaredEncoding([first, second]: Uint8Array): Encoding {
  // Without a byte order mark, UTF-16 shows by the zero byte of its first, ASCII, character.
  if ((first === 0xff && second === 0xfe) || (first && second === 0)) return 'utf-16le';
  if ((first === 0xfe && second === 0xff) || (first === 0 && second)) return 'utf-16be';
  return 'utf-8';
}

/** A file's text however an editor saved it: UTF-8, UTF-16 or Windows-1252, with or without a byte order mark. */
export function decodeText(bytes: Uint8Array): string {
  const encoding = declaredEncoding(bytes);
  try {
    return new TextDecoder(encoding, { fatal: encoding === 'utf-8' }).decode(bytes);
  } catch {
    return new TextDecoder('windows-1252').decode(bytes);
  }
}
