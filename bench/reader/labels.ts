import { words } from './score.ts';

const RUN = 4;

/**
 * For each text, the share of its words that the label has. A word counts only within a run of words that the
 * label has too, and each of the label's words counts once, for the text that has most of its neighbours.
 */
export function sharesInLabel(texts: string[], label: string): number[] {
  const wanted = words(label);
  const found = texts.flatMap((text, owner) => words(text).map((word) => ({ word, owner })));
  const places = new Map(wanted.map((word): [string, number[]] => [word, []]));
  for (const [at, word] of wanted.entries()) places.get(word)?.push(at);
  const sizes = texts.map((text) => words(text).length);
  const matches: { from: number; at: number; length: number }[] = [];
  for (const [from, { word, owner }] of found.entries()) {
    for (const at of places.get(word) ?? []) {
      if (from && at && found[from - 1].word === wanted[at - 1]) continue;
      let length = 1;
      while (at + length < wanted.length && found[from + length]?.word === wanted[at + length]) length++;
      const isWhole = found[from - 1]?.owner !== owner && length >= sizes[owner];
      if (length >= RUN || isWhole) matches.push({ from, at, length });
    }
  }
  const counts = texts.map(() => 0);
  const [usedFound, usedWanted] = [new Set<number>(), new Set<number>()];
  for (const { from, at, length } of matches.sort((a, b) => b.length - a.length)) {
    for (let n = 0; n < length; n++) {
      if (usedFound.has(from + n) || usedWanted.has(at + n)) continue;
      usedFound.add(from + n);
      usedWanted.add(at + n);
      counts[found[from + n].owner]++;
    }
  }
  return counts.map((count, owner) => count / (sizes[owner] || 1));
}
