import { search } from '../../../../base/search/search.ts';
import { terms, words } from '../../../../base/search/terms.ts';
import type { Passage } from '../../content/content.ts';
import { type Compare, closestPassages } from '../../content/likeness.ts';
import { type Ranked, rank } from './rank.ts';
import { statementsOf } from './statements.ts';

/** Of a longer page, only the passages that match best are read sentence by sentence. */
const MAX_PASSAGES = 60;
const MAX_STATEMENTS = 4;
const ENOUGH_WORDS = 70;
/** A statement that scores below this share of the best is noise. */
const MIN_SHARE = 0.5;
/** Below the first of each pair a statement has nothing to do with the question, and from the second it seems to answer. */
const COVERAGE = [0.1, 0.35] as const;
const LIKENESS = [0.2, 0.45] as const;

export interface Found {
  /** Best first. */
  statements: Ranked[];
  seemsToAnswer: boolean;
}

async function likelyPassages(
  passages: Passage[],
  question: string,
  asked: string[],
  compare?: Compare,
): Promise<number[]> {
  if (passages.length <= MAX_PASSAGES) return [...passages.keys()];
  const matches = search(passages, terms(asked.join(' '))).slice(0, MAX_PASSAGES / 2);
  const closest = compare ? await closestPassages(passages, question, compare) : [];
  // A heading or a question is answered by what follows it.
  const indexes = [...matches.flatMap(({ index }) => [index, index + 1]), ...closest];
  return [...new Set(indexes)].sort((a, b) => a - b);
}

/** The few statements that best answer a question whose keywords are `asked`. */
export async function bestStatements(
  passages: Passage[],
  question: string,
  asked: string[],
  compare?: Compare,
): Promise<Found> {
  const all = statementsOf(passages, await likelyPassages(passages, question, asked, compare));
  const likenesses = await compare?.(all.map(({ label, text }) => `${label} ${text}`.trim()));
  const reaches = ({ coverage, likeness }: Ranked, level: 0 | 1): boolean =>
    coverage >= COVERAGE[level] || likeness >= LIKENESS[level];
  const ranked = rank(all, question, asked, likenesses).filter((each) => reaches(each, 0));

  const statements: Ranked[] = [];
  let size = 0;
  for (const each of ranked) {
    if (statements.length === MAX_STATEMENTS || size >= ENOUGH_WORDS) break;
    if (statements[0] && each.score < MIN_SHARE * statements[0].score) break;
    const repeats = ({ text, sequel }: Ranked): boolean =>
      each.text
        ? text === each.text || Boolean(sequel?.text.includes(each.text))
        : sequel?.text === each.sequel?.text;
    if (statements.some(repeats)) continue;
    statements.push(each);
    size += words(`${each.text} ${each.sequel?.text ?? ''}`).length;
  }
  return { statements, seemsToAnswer: statements.some((each) => reaches(each, 1)) };
}
