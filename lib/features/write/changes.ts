import { diffWordsWithSpace } from 'diff';

export interface Change {
  value: string;
  added?: boolean;
  removed?: boolean;
}

export const replacement = (before: string, after: string): Change[] => [
  { value: before, removed: true },
  { value: after, added: true },
];

/** Word by word, unless the texts are so long and unlike that this would take a while. */
export const changesBetween = (before: string, after: string): Change[] =>
  diffWordsWithSpace(before, after, { timeout: 500 }) ?? replacement(before, after);

/** Otherwise the words that match do so by chance. */
export function isMostlyKept(changes: Change[], after: string): boolean {
  const letters = (text: string): number => text.replace(/\s/g, '').length;
  const kept = changes.flatMap(({ value, added, removed }) => (added || removed ? [] : value));
  return letters(kept.join('')) >= letters(after) / 2;
}
