import { splitHeading } from '../../../../base/search/search.ts';
import { words } from '../../../../base/search/terms.ts';
import type { PageContent, Passage } from '../../content/content.ts';
import { readableLine, splitCode, splitSentences, withoutFootnotes } from '../../content/sentences.ts';

/** A longer page is sampled evenly, which bounds the time. */
const MAX_RANKED_CHARS = 200_000;
const MAX_PASSAGE_CHARS = 10_000;
const MAX_SENTENCE_CHARS = 450;
const MIN_WORDS = 3;

const LINK = /\[((?:\\.|[^\\[\]]){0,500})\]\([^\s()]*\)/g;
const SENTENCE_END = /[\p{Sentence_Terminal}\u0e00-\u0eff]["'”’»」)]*$/u;
/** Notices that sites add to any page. Each is dropped unless the title shows that it is the subject. */
const NOTICES = [
  /cookie|куки|クッキー|쿠키|çerez|ciasteczk|eväste|ملفات تعريف الارتباط/i,
  /©|all rights reserved|privacy (?:policy|notice)|terms (?:of (?:use|service)|and conditions)|datenschutzerkl/i,
  /newsletter|your inbox|on the app store|\b(?:sign|log) ?(?:up|in) (?:to|for|or)\b|(?:enable|disabled?) javascript|javascript (?:is|must)/i,
  /by (?:checking|ticking|clicking|submitting|continuing)\b.{0,60}\byou (?:agree|confirm|consent|accept)/i,
  /affiliate (?:link|commission)|earn (?:a )?(?:small )?commission/i,
];

/** A line of a page that is no code, menu or notice. */
export interface Line {
  /** The passage that it comes from. */
  index: number;
  text: string;
  heading: boolean;
  /** It starts with a link, as an entry of a list of products or stories does. */
  linked: boolean;
  markdown: string;
}

/** A line of a summary, and the passage that it comes from. */
export interface Point {
  index: number;
  text: string;
  /** Sidelong's own word for what the text is. */
  label?: string;
}

export interface Candidate {
  index: number;
  text: string;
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

export function shortened(text: string): string {
  return text.length > MAX_SENTENCE_CHARS ? `${text.slice(0, MAX_SENTENCE_CHARS).toWellFormed()}…` : text;
}

/** A linked headline is content. A menu is a short link, or several in a row. */
function isMenu(markdown: string, text: string): boolean {
  const labels = [...markdown.matchAll(LINK)].map(([, label = '']) => label);
  return labels.join('').length > text.length * 0.7 && (labels.length > 2 || words(text).length < 5);
}

export function contentLines({ title, passages }: PageContent): Line[] {
  const notices = NOTICES.filter((notice) => !notice.test(title));
  return sample(passages).flatMap(([index, passage]) => {
    const [heading, body] = splitHeading({ markdown: passage.markdown.slice(0, MAX_PASSAGE_CHARS) });
    return [heading, ...splitCode(body)[0].split('\n')].flatMap((markdown, at) => {
      const text = withoutFootnotes(readableLine(markdown));
      if (!text || (at && isMenu(markdown, text))) return [];
      if (notices.some((notice) => notice.test(text)) && splitSentences(text).length <= 5) return [];
      return { index, text, markdown, heading: !at, linked: /^(?:\S{1,6} )?\[.*\]\(/.test(markdown) };
    });
  });
}

/** The line that names the page's subject: a heading with most of its title's words, else its main heading. */
export function nameLine(lines: Line[], title: string): Line | undefined {
  const inTitle = new Set(words(title));
  const match = ({ text, markdown }: Line): number =>
    words(text).reduce(
      (sum, word) => sum + (inTitle.has(word) ? 1 : -0.5),
      markdown.startsWith('# ') ? 3.5 : 0,
    );
  const fitting = lines.filter((line) => line.heading && match(line) > 1).sort((a, b) => match(b) - match(a));
  return fitting[0] ?? lines.find(({ markdown }) => markdown.startsWith('# '));
}

/** The sentences that a summary may pick from, each once. */
export function candidates(lines: Line[]): Candidate[] {
  const found = new Map<string, Candidate>();
  let opensSection = true;
  for (const { index, text: line, heading } of lines) {
    for (const text of splitSentences(line).map(shortened)) {
      const own = words(text);
      if (own.length < MIN_WORDS || found.has(text)) continue;
      found.set(text, {
        index,
        text,
        words: own,
        form: form(text, own.length) * (heading ? 0.6 : 1),
        opensSection,
      });
      opensSection = false;
    }
    opensSection ||= heading;
  }
  return [...found.values()];
}
