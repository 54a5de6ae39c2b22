import type { permissionStrings } from '../strings/permissions.ts';

/** Controls, direction marks and other characters that take no room, but for line breaks and tabs. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Default_Ignorable_Code_Point}]/gu;

/** What the user approves must be what is sent, so nothing in it may hide or change places. */
export function spelledOut(text: string): string {
  return text.replace(UNSEEN, (char) => `\\u{${char.codePointAt(0)?.toString(16)}}`);
}

/** An origin as the address bar shows it, or words for a source that is not a site. */
export function placeName(origin: string, strings: typeof permissionStrings): string {
  const named: Record<string, string | undefined> = strings;
  return named[`place_${origin}`] ?? origin.replace(/^https:\/\//, '');
}
