import { stem, words } from '../../../base/search/terms.ts';
import type { PageContent } from '../content/content.ts';
import { type Candidate, candidates, contentLines, type Line, shortened } from './candidates.ts';
import { functionWords } from '../../../base/search/function-words.ts';
import { dot, lexRank, toVectors } from './lexrank.ts';

const MAX_SENTENCES = 7;
const NEAR_DUPLICATE = 0.6;
/** A sentence that scores below this share of the best is padding. */
const MIN_SHARE = 0.08;
/** A page with less of its text in full sentences, and enough linked entries, is a list. */
const MIN_PROSE_SHARE = 0.25;
const MIN_ENTRIES = 5;

type KeySentence = Pick<Candidate, 'index' | 'text'>;

/** Central, well formed and unlike each other. */
function ranked(all: Candidate[], pageTitle: string): KeySentence[] {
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

  const wanted = Math.min(MAX_SENTENCES, Math.max(3, Math.round(Math.sqrt(all.length))));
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

/** A list's heading and first entries. Its order is its own ranking, and its commonest words are only labels. */
function firstEntries(lines: Line[]): KeySentence[] | undefined {
  const entries = lines.flatMap((line, at) => {
    if (!line.linked || line.text === lines[at - 1]?.text) return [];
    const next = lines[at + 1];
    const detail = line.heading && next?.index === line.index ? ` · ${next.text}` : '';
    return { index: line.index, text: shortened(line.text + detail) };
  });
  if (entries.length < MIN_ENTRIES) return undefined;
  const heading = lines.find(
    (line) => line.heading && !line.linked && line.index <= (entries[0]?.index ?? 0),
  );
  return [...(heading ? [heading] : []), ...entries].slice(0, MAX_SENTENCES);
}

/** The sentences that best stand for the page, in page order. */
export function keySentences(content: PageContent): KeySentence[] {
  const lines = contentLines(content);
  const all = candidates(lines);
  const size = (texts: KeySentence[]): number => texts.reduce((sum, { text }) => sum + text.length, 0);
  const isProse = size(all.filter(({ form }) => form > 0.5)) >= MIN_PROSE_SHARE * size(lines);
  return (!isProse && firstEntries(lines)) || ranked(all, content.title);
}
