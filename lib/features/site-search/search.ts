import { functionWords } from '../../base/search/function-words.ts';
import { words } from '../../base/search/terms.ts';
import { plainText, rank, statementsOf } from '../reading/index.ts';
import { type IndexedPassage, PASSAGES_PER_PART, textFile, WEIGHTS } from './files/format.ts';
import { indexTerms, isSpelled } from './files/index-terms.ts';
import { openIndex } from './files/open.ts';
import type { Searchable } from './files/searchable.ts';
import { corrected } from './files/spelling.ts';

const MAX_QUERY_CHARS = 1000;
// These three bound what a question downloads.
const MAX_TERMS = 16;
const MAX_CORRECTED = 3;
const MAX_TEXT_FILES = 12;
const MAX_CANDIDATES = 30;
const MAX_HITS = 10;
/** What counts beside a passage's own terms: those around it on its page, and how well one of its sentences answers. */
const WEIGHT = { around: 0.3, sentence: 1 };

export interface Hit extends IndexedPassage {
  url: string;
  title: string;
}

export interface Results {
  /** Best first. */
  hits: Hit[];
  /** With its typos corrected. */
  question: string;
}

/** A term's worth in each passage that has it, by the passage's id. */
async function lookUp(store: Searchable, term: string): Promise<Map<number, number>> {
  const { count, postings } = await store.postings(term);
  const rarity = Math.log(1 + (store.passages - count + 0.5) / (count + 0.5));
  return new Map(postings.map((posting) => [Math.floor(posting / WEIGHTS), rarity * (posting % WEIGHTS)]));
}

const slotOf = (id: number): number => Math.floor(id / PASSAGES_PER_PART);

function scored(lists: Map<number, number>[]): [id: number, score: number][] {
  const own = new Map<number, number>();
  const around = new Map<number, number>();
  for (const list of lists) {
    const best = new Map<number, number>();
    for (const [id, worth] of list) {
      own.set(id, (own.get(id) ?? 0) + worth);
      best.set(slotOf(id), Math.max(best.get(slotOf(id)) ?? 0, worth));
    }
    for (const [slot, worth] of best) around.set(slot, (around.get(slot) ?? 0) + worth);
  }
  return Array.from(own, ([id, score]): [number, number] => [
    id,
    score + WEIGHT.around * (around.get(slotOf(id)) ?? 0),
  ]).sort(([, a], [, b]) => b - a);
}

async function fetchBest(store: Searchable, all: [number, number][]): Promise<{ hit: Hit; score: number }[]> {
  const wanted = new Set<string>();
  const chosen = all
    .slice(0, MAX_CANDIDATES)
    .filter(([id]) =>
      wanted.size < MAX_TEXT_FILES ? wanted.add(textFile(slotOf(id))) : wanted.has(textFile(slotOf(id))),
    );
  const found = chosen.map(async ([id, score]) => {
    const part = await store.part(slotOf(id));
    const passage = part?.passages[id % PASSAGES_PER_PART];
    return part && passage
      ? { hit: { ...passage, url: part.url, title: part.title }, score: score / (all[0]?.[1] ?? 1) }
      : [];
  });
  return (await Promise.all(found)).flat();
}

function keywordsOf(question: string): string[] {
  const all = words(question);
  const common = functionWords(all);
  const keywords = all.filter((word) => !common.has(word));
  return [...new Set(keywords.length ? keywords : all)].slice(0, MAX_TERMS);
}

async function withoutTypos(store: Searchable, question: string): Promise<string> {
  const spelled = keywordsOf(question).filter(isSpelled);
  const found = await Promise.all(spelled.map((word) => lookUp(store, indexTerms(word)[0] ?? '')));
  const unknown = spelled.filter((_, at) => !found[at]?.size).slice(0, MAX_CORRECTED);
  const right = await Promise.all(unknown.map((word) => corrected(store, word)));
  return question.replace(/[\p{L}\p{M}]+/gu, (word) => right[unknown.indexOf(words(word).join())] ?? word);
}

/** The passages of a site that best answer a question. */
export async function searchIndex(store: Searchable, query: string): Promise<Results> {
  const question = await withoutTypos(store, query.slice(0, MAX_QUERY_CHARS));
  const asked = keywordsOf(question);
  // A pair of letters says more than one of them, and may join two words.
  const inKeywords = indexTerms(asked.join(' '));
  const pairs = indexTerms(question).filter(
    (term) =>
      term.length === 2 && term > '\u0e00' && [...term].every((letter) => asked.join().includes(letter)),
  );
  const terms = [
    ...new Set([
      ...inKeywords.filter((term) => term.length > 1 || asked.includes(term)),
      ...pairs,
      ...inKeywords,
    ]),
  ];
  const found = await fetchBest(
    store,
    scored(await Promise.all(terms.slice(0, MAX_TERMS).map((term) => lookUp(store, term)))),
  );

  const passages = found.map(({ hit }) => ({ markdown: hit.markdown, from: hit }));
  const sentences = rank(statementsOf(passages, [...passages.keys()]), question, asked);
  const hits = found
    .map(({ hit, score }, at) => ({
      hit,
      score: score + WEIGHT.sentence * (sentences.find(({ index }) => index === at)?.score ?? 0),
    }))
    .sort((a, b) => b.score - a.score)
    .map(({ hit }) => hit);
  const distinct = hits.filter(
    ({ markdown }, at) => hits.findIndex((other) => other.markdown === markdown) === at,
  );
  return { hits: distinct.slice(0, MAX_HITS), question };
}

const opened = new Map<string, Promise<Searchable>>();

/** Searches the index in `folder`, as the page at `page` names it. After a failure, such as by a deploy, it is opened anew. */
export async function searchSite(folder: string, page: string, query: string): Promise<Results> {
  const key = new URL(folder, page).href;
  const files = opened.get(key) ?? openIndex(key, page);
  opened.set(key, files);
  try {
    return await searchIndex(await files, query);
  } catch (error) {
    opened.delete(key);
    throw error;
  }
}

export function asText({ url, title, markdown, page }: Hit): { url: string; title: string; text: string } {
  return { url: page ? `${url}#page=${page}` : url, title, text: plainText(markdown, '~~') };
}
