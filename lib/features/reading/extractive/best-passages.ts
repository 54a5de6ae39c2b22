import { headingTrails, search, splitHeading } from '../../../base/search/search.ts';
import { terms, words } from '../../../base/search/terms.ts';
import type { Passage } from '../content/content.ts';
import { plainText } from '../content/plain-text.ts';
import { readableLine, splitCode, splitSentences, withoutFootnotes } from './sentences.ts';

const MAX_PASSAGES = 3;
const MAX_CANDIDATES = 40;
const MAX_SHOWN_CHARS = 500;
/** A passage that scores below this share of the best is noise. */
const MIN_SHARE = 0.5;

export interface BestPassage {
  index: number;
  heading: string;
  /** The part of it that bears on the question, as plain text. */
  text: string;
  code: string;
}

function countIn(text: string, stems: string[]): number {
  const own = new Set(terms(text));
  return stems.filter((term) => own.has(term)).length;
}

/** The passage, or if it is long, the sentences or lines from the one that matches best. */
function snippet(markdown: string, stems: string[]): string {
  const lines = markdown.split('\n').map(readableLine).map(withoutFootnotes).filter(Boolean);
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

/** What to show for a match. A bare heading, or a question as in a FAQ, is answered by what follows it. */
function answerAt(
  passages: Passage[],
  at: number,
  above = -1,
): { index: number; label: string; passage: Passage } {
  const split = (index: number): [string, string] => splitHeading(passages[index] ?? { markdown: '' });
  const [heading, body] = split(at);
  const [nextHeading, next] = split(at + 1);
  const leadsIn = !body || (/^.{0,150}[?？:：]$/.test(body) && splitCode(next)[0]);
  if (next && !nextHeading && leadsIn) {
    return { index: at + 1, label: body || heading, passage: { markdown: next } };
  }
  return { index: at, label: body ? heading || split(above)[0] : '', passage: { markdown: body || heading } };
}

/** The passages that hold at least two of the keywords, or half of them, best first. */
export function bestPassages(passages: Passage[], asked: string[]): BestPassage[] {
  const query = terms(asked.join(' '));
  const stems = [...new Set(query)];
  const trails = headingTrails(passages);
  const found = new Map<string, BestPassage & { score: number }>();
  for (const match of search(passages, query).slice(0, MAX_CANDIDATES)) {
    const { index, label, passage } = answerAt(passages, match.index, trails[match.index]?.at(-1));
    const heading = readableLine(label).slice(0, 150).toWellFormed();
    const covered = countIn(`${heading} ${passage.markdown}`, stems);
    if (covered < Math.min(2, stems.length / 2)) continue;

    const [prose, fenced] = splitCode(passage.markdown);
    const [text, code] = [snippet(prose, stems), plainText(fenced)];
    const substance = Math.min(1, 0.4 + words(text + code).length / 15);
    const score = match.score * Math.sqrt(covered) * substance;
    if (score > (found.get(text + code)?.score ?? 0))
      found.set(text + code, { index, heading, text, code, score });
  }
  const ranked = [...found.values()].sort((a, b) => b.score - a.score);
  const best = ranked
    .filter(({ score }) => score >= MIN_SHARE * (ranked[0]?.score ?? 0))
    .slice(0, MAX_PASSAGES);
  return best.flatMap((shown): BestPassage[] => {
    // "To reload it, run:" is no answer without the command.
    const index = shown.index + 1;
    const [prose, code] = splitCode(passages[index]?.markdown ?? '');
    const announced =
      !shown.code && /[:：]$/.test(shown.text) && !prose && code && !best.some((it) => it.index === index);
    return announced ? [shown, { index, heading: shown.heading, text: '', code: plainText(code) }] : [shown];
  });
}
