/** A pattern that matches the text itself. `RegExp.escape` is newer than the oldest supported Chrome. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}
