import { headingTrails, splitHeading } from '../../../../base/search/search.ts';
import type { Passage } from '../../content/content.ts';
import { plainText } from '../../content/plain-text.ts';
import { readableLine, splitCode, splitSentences, withoutFootnotes } from '../../content/sentences.ts';
import { placeName } from '../../passages/present.ts';

const MAX_CHARS = 700;
const MAX_LABEL_CHARS = 150;
const MAX_ANNOUNCED_LINES = 6;
const ASKS = /^.{0,150}[?？؟]$/;
const ANNOUNCES = /[:：]$/;

/** A sentence, a list's item or a table's row: the least of a page that can answer a question. */
export interface Statement {
  /** The passage that it stands in, and its place there. */
  index: number;
  at: number;
  text: string;
  /** The heading that it stands under, or the question that it answers. */
  label: string;
  /** The lines or the code that it announces, and their passage. */
  sequel?: { index: number; text: string; isCode: boolean };
}

/** A figure means nothing without its column, so each cell of a row is given its header. */
function linesOf(prose: string): string[] {
  const lines = prose.split('\n');
  const rule = lines.findIndex((line) => /^(?:\|-)+\|$/.test(line));
  const header = plainText(lines[rule - 1] ?? '').split('\t');
  return lines.flatMap((line, at) => {
    if (at === rule || at === rule - 1) return [];
    if (rule < 0 || !line.startsWith('|')) return withoutFootnotes(readableLine(line)) || [];
    const cells = plainText(line).split('\t');
    return cells.flatMap((cell, i) => (cell ? (header[i] ? `${header[i]}: ${cell}` : cell) : [])).join(' · ');
  });
}

function partsOf(passage: Passage = { markdown: '' }): { heading: string; lines: string[]; code: string } {
  const [heading, body] = splitHeading(passage);
  const [prose, code] = splitCode(body);
  return { heading: readableLine(heading), lines: linesOf(prose), code: plainText(code) };
}

/** "To reload it, run:" is no answer without the command. */
function sequelOf(
  passages: Passage[],
  index: number,
  linesAfter: string[],
  code: string,
): Statement['sequel'] {
  if (linesAfter.length) {
    const more = linesAfter.length > MAX_ANNOUNCED_LINES ? ['…'] : [];
    return { index, text: [...linesAfter.slice(0, MAX_ANNOUNCED_LINES), ...more].join('\n'), isCode: false };
  }
  if (code) return { index, text: code, isCode: true };
  const next = partsOf(passages[index + 1]);
  if (passages[index]?.from || next.heading || !(next.lines.length || next.code)) return undefined;
  return sequelOf(passages, index + 1, next.lines, next.code);
}

const clipped = (text: string, max: number): string =>
  text.length > max ? `${text.slice(0, max).toWellFormed()}…` : text;

/** The statements of the passages at `indexes`, in their order. */
export function statementsOf(passages: Passage[], indexes: number[]): Statement[] {
  const trails = headingTrails(passages);
  return indexes.flatMap((index) => {
    const { heading, lines, code } = partsOf(passages[index]);
    // A gathered passage has nothing to do with its neighbours.
    const { from } = passages[index] ?? {};
    const before = from ? '' : (partsOf(passages[index - 1]).lines.at(-1) ?? '');
    const above = readableLine(splitHeading(passages[trails[index]?.at(-1) ?? -1] ?? { markdown: '' })[0]);
    let label = clipped(
      from ? placeName({ heading, ...from }) : heading || (ASKS.test(before) ? before : above),
      MAX_LABEL_CHARS,
    );
    const found: Statement[] = [];
    for (const [row, line] of lines.entries()) {
      if (ASKS.test(line) && splitSentences(line).length === 1) {
        label = from ? placeName({ ...from, heading: line }) : line;
        continue;
      }
      for (const text of line.includes(' · ') ? [line] : splitSentences(line)) {
        const leadsOn = ANNOUNCES.test(text) || (code && row === lines.length - 1 && line.endsWith(text));
        const sequel = leadsOn ? sequelOf(passages, index, lines.slice(row + 1), code) : undefined;
        found.push({ index, at: found.length, text: clipped(text, MAX_CHARS), label, sequel });
      }
    }
    if (found.length || !code || ANNOUNCES.test(before)) return found;
    return [{ index, at: 0, text: '', label, sequel: { index, text: code, isCode: true } }];
  });
}
