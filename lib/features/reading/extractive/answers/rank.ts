import { stem, terms, words } from '../../../../base/search/terms.ts';
import type { Statement } from './statements.ts';
import { spansOf, wantedBy } from './wanted.ts';

/** What a word of the question earns by where it is found, if in the statement itself it earns 1. */
const CREDIT = { label: 0.8, before: 0.5, after: 0.3, passage: 0.3, inPart: 0.8 };
/** What is added to the share of the question that a statement covers. */
const BONUS = { wordOrder: 0.15, wantedKind: 0.1, oddLength: -0.08, meaning: 2 };
const USUAL_WORDS = 15;

export interface Ranked extends Statement {
  score: number;
  /** How much of the question is found in or around it, from 0 to 1. Rare words count more. */
  coverage: number;
  likeness: number;
}

interface Text {
  terms: string[];
  letters: string;
}

const textOf = (text: string): Text => ({ terms: terms(text), letters: words(text).join(' ') });

/** From 0 to 1. Most of a word counts too, for compounds, inflections and typos. */
function presenceOf(word: string): (text: Text) => number {
  const [term = stem(word)] = terms(word);
  const size = /\p{sc=Han}/u.test(word) ? 1 : /\p{sc=Arab}/u.test(word) ? 3 : 4;
  const pieces = Array.from({ length: word.length - size + 1 }, (_, at) => word.slice(at, at + size));
  return (text) => {
    if (text.terms.includes(term)) return 1;
    const share = pieces.filter((piece) => text.letters.includes(piece)).length / pieces.length;
    return share >= 0.5 && !/\d/.test(word) ? CREDIT.inPart * share : 0;
  };
}

function coverages(statements: Statement[], texts: Text[], asked: string[]): number[] {
  const labels = statements.map(({ label }) => textOf(label));
  const perWord = [...new Set(asked)].map((word) => {
    const presence = presenceOf(word);
    const found = texts.map(presence);
    const count = found.reduce((sum, each) => sum + each, 0);
    const passages = new Set(statements.filter((_, i) => found[i]).map(({ index }) => index));
    const inLabel = labels.map(presence);
    return {
      weight: Math.log(1 + (texts.length - count + 0.5) / (Math.max(1, count) + 0.5)),
      credits: statements.map(({ index, at }, i) =>
        Math.max(
          found[i] ?? 0,
          CREDIT.label * (inLabel[i] ?? 0),
          at ? CREDIT.before * (found[i - 1] ?? 0) : 0,
          statements[i + 1]?.at ? CREDIT.after * (found[i + 1] ?? 0) : 0,
          passages.has(index) ? CREDIT.passage : 0,
        ),
      ),
    };
  });
  const total = perWord.reduce((sum, { weight }) => sum + weight, 0);
  return statements.map(
    (_, i) => perWord.reduce((sum, { weight, credits }) => sum + weight * (credits[i] ?? 0), 0) / total,
  );
}

/** The share of the query's terms that closely follow the same term as they do there. */
function sameOrder(query: string[], list: string[]): number {
  const follows = (term: string, before?: string): boolean =>
    list.some((it, at) => it === term && before && (list[at - 1] === before || list[at - 2] === before));
  return query.filter((term, at) => follows(term, query[at - 1])).length / query.length;
}

/** Best first. `asked` are the question's keywords, and `likenesses` how close each statement is in meaning. */
export function rank(
  statements: Statement[],
  question: string,
  asked: string[],
  likenesses: number[] = [],
): Ranked[] {
  const texts = statements.map(({ text, sequel }) =>
    textOf(sequel?.isCode ? `${text} ${sequel.text}` : text),
  );
  const covered = coverages(statements, texts, asked);
  const query = terms(asked.join(' '));
  const wanted = wantedBy(question);
  const known = new Set(terms(question));
  return statements
    .map((statement, i) => {
      const [coverage = 0, likeness = 0, list = []] = [covered[i], likenesses[i], texts[i]?.terms];
      const score =
        coverage +
        BONUS.meaning * likeness +
        BONUS.wordOrder * sameOrder(query, list) +
        BONUS.oddLength * Math.abs(Math.log((list.length + 1) / USUAL_WORDS)) +
        (wanted && spansOf(statement.text, wanted, known).length ? BONUS.wantedKind : 0);
      return { ...statement, score, coverage, likeness };
    })
    .sort((a, b) => b.score - a.score);
}
