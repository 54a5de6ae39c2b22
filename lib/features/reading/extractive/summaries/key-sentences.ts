import { functionWords } from '../../../../base/search/function-words.ts';
import { stem, words } from '../../../../base/search/terms.ts';
import type { Candidate, Point } from './candidates.ts';
import { dot, lexRank, toVectors } from './lexrank.ts';

const MAX_SENTENCES = 7;
const NEAR_DUPLICATE = 0.6;
/** A sentence that scores below this share of the best is padding. */
const MIN_SHARE = 0.08;

/** The sentences that best stand for a text, in its order: central, well formed and unlike each other. */
export function keySentences(all: Candidate[], pageTitle: string, most = MAX_SENTENCES): Point[] {
  const skip = functionWords(all.slice(0, 200).flatMap((candidate) => candidate.words));
  const subject = (list: string[]): string[] => list.filter((word) => !skip.has(word)).map(stem);
  const [title = new Map(), ...vectors] = toVectors([
    subject(words(pageTitle)),
    ...all.map((candidate) => subject(candidate.words)),
  ]);

  let proseBefore = 0;
  const priors = all.map(({ form, opensSection }, at) => {
    const lead = 3 / (1 + proseBefore / 2);
    proseBefore += form;
    return form * (1 + lead + (opensSection ? 0.7 : 0) + 4 * dot(title, vectors[at] ?? new Map()));
  });
  const ranks = lexRank(vectors, priors);
  const pool = all.map((candidate, at) => ({
    ...candidate,
    vector: vectors[at] ?? new Map<string, number>(),
    score: (ranks[at] ?? 0) * Math.sqrt(candidate.form),
  }));

  const wanted = Math.min(
    most,
    Math.max(3, Math.round(Math.sqrt(all.length) * Math.max(1, most / MAX_SENTENCES))),
  );
  const floor = MIN_SHARE * pool.reduce((best, { score }) => Math.max(best, score), 0);
  const chosen = new Set<(typeof pool)[number]>();
  while (pool.length && chosen.size < wanted) {
    const best = pool.reduce((a, b) => (b.score > a.score ? b : a));
    if (best.score <= floor) break;
    chosen.add(best);
    best.score = 0;
    for (const other of pool) {
      const likeness = dot(best.vector, other.vector);
      other.score *=
        Math.max(0, 1 - (likeness / NEAR_DUPLICATE) ** 2) * (other.index === best.index ? 0.7 : 1);
    }
  }
  return pool.filter((candidate) => chosen.has(candidate)).map(({ index, text }) => ({ index, text }));
}
