import { escapeLineStart, escapeText } from '../reader/blocks/markdown.ts';
import { MAX_PASSAGE_CHARS, splitText } from '../reader/split.ts';

const YEAR = /^(?:19|20)\d\d$/;

/** Plain text as paragraphs of Markdown, none longer than a passage. */
export const paragraphsOf = (text: string): string[] =>
  splitText(text).map((piece) => escapeText(piece.trim()).split('\n').map(escapeLineStart).join('\n'));

export const heading = (text: string, level = 2): string =>
  `${'#'.repeat(level)} ${escapeText(text.replace(/\s+/g, ' ').trim())}`;

const tableRow = (cells: string[]): string =>
  `|${cells.map((cell) => escapeText(cell.replace(/\s+/g, ' ').trim()).replaceAll('|', '\\|')).join('|')}|`;

/** A row of values, or a label with its value, must not be repeated over other rows as if it named their columns. */
const namesColumns = (row: string[]): boolean =>
  row.every((cell) => YEAR.test(cell) || !/^\P{L}*\d\P{L}*$|:$/u.test(cell));

/** A table in parts of a passage's size, each under the header. */
export function tableParts(rows: string[][]): string[] {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), 0);
  const full = rows.map((row) => Array.from({ length: width }, (_, at) => row[at] ?? ''));
  const [first] = full;
  if (!first) return [];
  const hasHeader = full.length > 1 && namesColumns(first);
  const head = `${tableRow(hasHeader ? first : first.map(() => ''))}\n${tableRow(first.map(() => '-'))}`;
  const parts: string[] = [];
  let open = '';
  for (const line of full.slice(hasHeader ? 1 : 0).map(tableRow)) {
    if (open && open.length + line.length > Math.max(MAX_PASSAGE_CHARS - head.length, head.length)) {
      parts.push(head + open);
      open = '';
    }
    open += `\n${line}`;
  }
  return [...parts, head + open];
}
