import { stem } from '../../../base/search/terms.ts';
import { isSpelled } from './index-terms.ts';
import type { Searchable } from './searchable.ts';

const MAX_WORD_CHARS = 30;

/** The commonest word of the site that one slip of the fingers, after the first letter, would make `word`. */
export async function corrected(index: Searchable, word: string): Promise<string | undefined> {
  if (word.length < 4 || word.length > MAX_WORD_CHARS || !isSpelled(word)) return undefined;
  const known = await index.termsLike(word);
  const letters = [...new Set(known.join(''))];
  const edits = new Map<string, string>();
  for (let at = 1; at <= word.length; at++) {
    const [before, after] = [word.slice(0, at), word.slice(at)];
    const endings = [
      after.charAt(1) + after.charAt(0) + after.slice(2),
      after.slice(1),
      ...letters.flatMap((letter) => [letter + after, letter + after.slice(1)]),
    ];
    for (const ending of endings)
      edits.set(stem(before + ending), edits.get(stem(before + ending)) ?? before + ending);
  }
  return edits.get(known.find((term) => edits.has(term)) ?? '');
}
