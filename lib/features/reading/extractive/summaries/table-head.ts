import type { Passage } from '../../content/content.ts';
import { plainText } from '../../content/plain-text.ts';

const MIN_TABLE_SHARE = 0.8;
const MAX_ROWS = 7;
/** Longer rows hold prose, as the posts of an old forum do. */
const MAX_ROW_CHARS = 300;

export interface TableHead {
  header: string[];
  /** With the passage that each comes from. */
  rows: { index: number; cells: string[] }[];
  more: boolean;
}

function cellsOf(line: string): string[] {
  return line
    .slice(1, -1)
    .split(/(?<!\\)\|/)
    .map((cell) => plainText(`|${cell}|`).trim());
}

/** The top of the longest table, if the page is little but tables. Figures mean nothing without their columns. */
export function tableHead(passages: Passage[]): TableHead | undefined {
  // The reader repeats a table's header in each of its passages.
  const tables = new Map<string, { index: number; line: string }[]>();
  let tableChars = 0;
  for (const [index, { markdown }] of passages.entries()) {
    const table = /^(\|.*\|)\n(?:\|-)+\|((?:\n\|.*\|)+)$/m.exec(markdown);
    const [whole = '', header = '', body = ''] = table ?? [];
    if (!/[^|]/.test(header)) continue;
    tableChars += whole.length;
    const rows = tables.get(header) ?? [];
    for (const line of body.trim().split('\n')) rows.push({ index, line });
    tables.set(header, rows);
  }
  const [longest] = [...tables].sort(([, a], [, b]) => b.length - a.length);
  const pageChars = passages.reduce((sum, { markdown }) => sum + markdown.length, 0);
  if (!longest || tableChars < MIN_TABLE_SHARE * pageChars) return undefined;

  const [header, all] = longest;
  const rows = all.slice(0, MAX_ROWS).map(({ index, line }) => ({ index, cells: cellsOf(line) }));
  if (rows.some(({ cells }) => cells.join('').length > MAX_ROW_CHARS)) return undefined;
  return { header: cellsOf(header), rows, more: all.length > MAX_ROWS };
}
