/** A random id. `crypto.randomUUID` is missing on the plain-HTTP pages that the widget also serves. */
export function newId(): string {
  return Array.from(crypto.getRandomValues(new Uint32Array(2)), (word) =>
    word.toString(36).padStart(7, '0'),
  ).join('');
}
