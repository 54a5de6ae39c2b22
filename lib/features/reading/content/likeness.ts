import { search } from '../../../base/search/search.ts';
import { terms } from '../../../base/search/terms.ts';
import type { Passage, Watcher } from './content.ts';
import { plainText } from './plain-text.ts';

/** Each takes some hundredths of a second the first time. Of a longer page, the rest is searched by its words. */
const MAX_COMPARED = 500;
const CLOSEST = 20;

/** How close in meaning each text is to the question, from -1 to 1. Nothing while that cannot be told. */
export type Likeness = (question: string, texts: string[], watcher: Watcher) => Promise<number[] | undefined>;

declare module '../../../host/feature.ts' {
  interface Feature {
    /** Lets the reader search by meaning. */
    likeness?: Likeness;
  }
}

/** A `Likeness` that has its question. */
export type Compare = (texts: string[]) => Promise<number[] | undefined>;

/** The indexes of the passages that are closest in meaning to the question, best first. */
export async function closestPassages(
  passages: Passage[],
  question: string,
  compare: Compare,
): Promise<number[]> {
  const matches = passages.length > MAX_COMPARED ? search(passages, terms(question)) : [];
  const wanted = new Set([
    ...matches.slice(0, MAX_COMPARED / 2).map(({ index }) => index),
    ...passages.keys(),
  ]);
  const indexes = [...wanted].slice(0, MAX_COMPARED);
  const scores = await compare(indexes.map((index) => plainText(passages[index]?.markdown ?? '')));
  return (scores ?? [])
    .map((score, at) => ({ score, index: indexes[at] ?? 0 }))
    .sort((a, b) => b.score - a.score)
    .slice(0, CLOSEST)
    .map(({ index }) => index);
}
