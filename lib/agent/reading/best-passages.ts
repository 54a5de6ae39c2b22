import type { Passage } from '../../page/content.ts';
import { plainText } from '../../page/reader/plain-text.ts';
import { headingLevel, headingTrails, search } from './search.ts';
import { isCode, readableLine, splitSentences, withoutFootnotes } from './sentences.ts';
import { stem, terms, words } from './terms.ts';

const MAX_PASSAGES = 3;
const MAX_CANDIDATES = 40;
const MAX_SHOWN_CHARS = 500;
/** A passage that scores below this share of the best is noise. */
const MIN_SHARE = 0.5;

export interface BestPassage {
  index: number;
  heading?: string;
  /** The part of it that bears on the question, as plain text. */
  text: string;
}

function countIn(text: string, stems: string[]): number {
  const own = new Set(terms(text));
  return stems.filter((term) => own.has(term)).length;
}

/** The passage, or if it is long, the sentences or lines from the one that matches best. */
function snippet(passage: Passage, stems: string[]): string {
  const { markdown } = passage;
  const lines = isCode(passage)
    ? plainText(markdown).split('\n')
    : markdown.split('\n').map(readableLine).map(withoutFootnotes).filter(Boolean);
  if (lines.join('\n').length <= MAX_SHOWN_CHARS) return lines.join('\n');

  const units =
    lines.length > 1 ? lines.map((line) => `${line}\n`) : splitSentences(lines[0] ?? '').map((s) => `${s} `);
  const counts = units.map((unit) => countIn(unit, stems));
  const start = counts.indexOf(counts.reduce((a, b) => Math.max(a, b)));
  const header = start && markdown.startsWith('|') ? units[0] : '';
  let text = '';
  let end = start;
  do text += units[end++];
  while (end < units.length && text.length + (units[end]?.length ?? 0) <= MAX_SHOWN_CHARS);
  const shown = text.slice(0, 2 * MAX_SHOWN_CHARS).toWellFormed();
  return `${header}${start ? '… ' : ''}${shown.trimEnd()}${end < units.length || shown !== text ? ' …' : ''}`;
}

/** The passages that hold at least two of the keywords, or half of them, best first. */
export function bestPassages(passages: Passage[], asked: string[]): BestPassage[] {
  const stems = [...new Set(asked.map(stem))];
  const trails = headingTrails(passages);
  const found = new Map<string, BestPassage & { score: number }>();
  for (const match of search(passages, asked.map(stem)).slice(0, MAX_CANDIDATES)) {
    // A heading, or a question as in a FAQ, is answered by what follows it.
    const [own, next] = passages.slice(match.index, match.index + 2);
    if (!own) continue;
    const leads = headingLevel(own) > 0 || /^.{0,150}[?？:：]$/.test(own.markdown);
    const [index, passage] =
      leads && next && !headingLevel(next) ? [match.index + 1, next] : [match.index, own];
    const above = passage === own ? passages[trails[index]?.at(-1) ?? -1] : own;
    const heading = above && readableLine(above.markdown).slice(0, 150).toWellFormed();
    const covered = countIn(`${heading ?? ''} ${passage.markdown}`, stems);
    if (covered < Math.min(2, stems.length / 2)) continue;

    const text = snippet(passage, stems);
    const substance = Math.min(1, 0.4 + words(text).length / 15);
    const score = match.score * Math.sqrt(covered) * substance;
    if (score > (found.get(text)?.score ?? 0)) found.set(text, { index, heading, text, score });
  }
  const ranked = [...found.values()].sort((a, b) => b.score - a.score);
  return ranked.filter(({ score }) => score >= MIN_SHARE * (ranked[0]?.score ?? 0)).slice(0, MAX_PASSAGES);
}
