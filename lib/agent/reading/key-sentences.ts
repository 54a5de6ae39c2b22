import type { PageContent, Passage } from '../../page/content.ts';
import { functionWords } from './function-words.ts';
import { dot, lexRank, toVectors } from './lexrank.ts';
import { splitHeading } from './search.ts';
import { isCode, readableLine, splitSentences, withoutFootnotes } from './sentences.ts';
import { stem, words } from './terms.ts';

/** A longer page is sampled evenly, which bounds the time. */
const MAX_RANKED_CHARS = 200_000;
const MAX_PASSAGE_CHARS = 10_000;
const MAX_SENTENCE_CHARS = 450;
const MIN_WORDS = 3;
const NEAR_DUPLICATE = 0.6;
/** A sentence that scores below this share of the best is padding. */
const MIN_SHARE = 0.08;

const LINK = /\[((?:\\.|[^\\[\]]){0,500})\]\([^\s()]*\)/g;
const SENTENCE_END = /[\p{Sentence_Terminal}\u0e00-\u0eff]["'”’»」)]*$/u;
/** Notices that sites add to any page. Each is dropped unless the title shows that it is the subject. */
const NOTICES = [
  /cookie|куки|クッキー|쿠키|çerez|ciasteczk|eväste|ملفات تعريف الارتباط/i,
  /©|all rights reserved|privacy (?:policy|notice)|terms (?:of (?:use|service)|and conditions)|datenschutzerkl/i,
  /newsletter|\b(?:sign|log) ?(?:up|in) (?:to|for|or)\b|(?:enable|disabled?) javascript|javascript (?:is|must)/i,
  /affiliate (?:link|commission)|earn (?:a )?(?:small )?commission/i,
];

export interface KeySentence {
  /** The passage that it comes from. */
  index: number;
  text: string;
}

interface Candidate extends KeySentence {
  words: string[];
  /** From 0 to 1: how well it would read on its own. */
  form: number;
  opensSection: boolean;
}

function sample(passages: Passage[]): [number, Passage][] {
  const size = ({ markdown }: Passage): number => Math.min(markdown.length, MAX_PASSAGE_CHARS);
  const share = MAX_RANKED_CHARS / passages.reduce((sum, passage) => sum + size(passage), 0);
  let credit = MAX_PASSAGE_CHARS;
  return [...passages.entries()].filter(([, passage]) => {
    credit += size(passage) * share;
    if (credit < size(passage)) return false;
    credit -= size(passage);
    return true;
  });
}

function form(text: string, wordCount: number): number {
  const length = Math.min(1, wordCount / 14) ** 1.5 * Math.min(1, 40 / wordCount);
  const statement = !SENTENCE_END.test(text) ? 0.25 : /[?？!！]\W*$/.test(text) ? 0.4 : 1;
  const dependent = /^(?:\p{Ll}+ |(?:It|This|That|These|Those|They|He|She|But|And|So|However|Then|Also)\b)/u;
  return length * statement * (dependent.test(text) ? 0.6 : 1);
}

function candidates({ title, passages }: PageContent): Candidate[] {
  const notices = NOTICES.filter((notice) => !notice.test(title));
  const seen = new Set<string>();
  const found: Candidate[] = [];
  for (const [index, passage] of sample(passages)) {
    const previous = passages[index - 1];
    const [heading, body] = splitHeading(passage);
    let opensSection = !previous || Boolean(heading) || !splitHeading(previous)[1];
    const lines = isCode({ markdown: body }) ? [] : body.slice(0, MAX_PASSAGE_CHARS).split('\n');
    for (const markdown of [heading.slice(0, MAX_PASSAGE_CHARS), ...lines]) {
      const line = withoutFootnotes(readableLine(markdown));
      const linked = [...markdown.matchAll(LINK)].reduce((sum, [, label = '']) => sum + label.length, 0);
      const mostlyLinks = linked > line.length * 0.7;
      const sentences = splitSentences(line);
      if (sentences.length <= 5 && notices.some((notice) => notice.test(line))) continue;
      for (const text of sentences) {
        const own = words(text);
        // A linked headline is content. A menu is a short link, or several in a row.
        const menu = mostlyLinks && (own.length < 5 || (markdown.match(LINK)?.length ?? 0) > 2);
        if (menu || own.length < MIN_WORDS || seen.has(text)) continue;
        seen.add(text);
        const shown =
          text.length > MAX_SENTENCE_CHARS ? `${text.slice(0, MAX_SENTENCE_CHARS).toWellFormed()}…` : text;
        const weight = mostlyLinks || markdown === heading ? 0.6 : 1;
        found.push({ index, text: shown, words: own, form: form(shown, own.length) * weight, opensSection });
        opensSection &&= markdown === heading;
      }
    }
  }
  return found;
}

/** The sentences that best stand for the page, in page order: central, well formed and unlike each other. */
export function keySentences(content: PageContent): KeySentence[] {
  const all = candidates(content);
  const skip = functionWords(all.slice(0, 200).flatMap((candidate) => candidate.words));
  const subject = (list: string[]): string[] => list.filter((word) => !skip.has(word)).map(stem);
  const [title = new Map(), ...vectors] = toVectors([
    subject(words(content.title)),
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

  const wanted = Math.min(7, Math.max(3, Math.round(Math.sqrt(all.length))));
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
