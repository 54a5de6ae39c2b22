import { isRightToLeft } from './characters.ts';
import { onOneLine, type Phrase, rightOf } from './lines.ts';

/** A page does not say that it has a table. One is told by gaps that run down through several lines. */
export interface Table {
  phrases: Phrase[];
  rows: string[][];
}

interface Column {
  left: number;
  right: number;
}

/** In font sizes: the widest step between rows, and between the lines of a cell. */
const ROW_STEP = 3.6;
const LINE_STEP = 1.5;
/** A jump up by this many font sizes starts another column of the page. */
const COLUMN_JUMP = 14;
const MAX_COLUMNS = 60;
const LIST_MARK = /^(?:[^\p{L}\d☑☐]|\(?\w{1,2}[.)]|\[\w+\])$/u;
const NUMBER = /^\P{L}*$/u;

const overlaps = ({ left, right }: Column, phrase: Phrase): boolean =>
  phrase.x < right && rightOf(phrase) > left;

function columnsOfPage(phrases: Phrase[]): Phrase[][] {
  const parts: Phrase[][] = [];
  for (const [index, phrase] of phrases.entries()) {
    const before = phrases[index - 1];
    if (before && phrase.y - before.y < COLUMN_JUMP * phrase.size) parts.at(-1)?.push(phrase);
    else parts.push([phrase]);
  }
  return parts;
}

function byBaseline(phrases: Phrase[]): Phrase[][] {
  const lines: Phrase[][] = [];
  for (const phrase of phrases.toSorted((a, b) => b.y - a.y)) {
    const open = lines.at(-1);
    if (open?.[0] && onOneLine(open[0], phrase)) open.push(phrase);
    else lines.push([phrase]);
  }
  return lines;
}

/** The columns with room for a line. Undefined if the line runs across a gap between them. */
function widened(columns: Column[], line: Phrase[]): Column[] | undefined {
  let result = columns;
  for (const phrase of line) {
    const [met, second] = result.filter((column) => overlaps(column, phrase));
    if (second) return undefined;
    const left = Math.min(phrase.x, met?.left ?? Infinity);
    const right = Math.max(rightOf(phrase), met?.right ?? -Infinity);
    result = [...result.filter((column) => column !== met), { left, right }];
  }
  return result.length > MAX_COLUMNS ? undefined : result.toSorted((a, b) => a.left - b.left);
}

const sharesColumn = (columns: Column[], line: Phrase[]): boolean =>
  columns.some((column) => line.filter((phrase) => overlaps(column, phrase)).length > 1);

/** How far the gaps of the line at `start` run down. One line across them, such as a subheading, does not end them. */
function extent(lines: Phrase[][], start: number): { end: number; columns: Column[] } {
  let found = { end: start, columns: [] as Column[] };
  let { columns } = found;
  let full = 0;
  let crossed = false;
  for (let at = start; at < lines.length; at++) {
    const line = lines[at] ?? [];
    const [first, above] = [line[0], at > start ? lines[at - 1]?.[0] : undefined];
    if (!first) break;
    const step = above ? (above.y - first.y) / Math.min(first.size, above.size) : 0;
    // A first line with fewer cells than those under it is a title, or a header that spans them.
    if (step > ROW_STEP || (full === 1 && sharesColumn(columns, line))) break;
    const next = widened(columns, line);
    if (!next && (crossed || full < 2)) break;
    crossed = !next;
    if (!next) continue;
    const isWrapped = found.end === at && step <= LINE_STEP && first.x > (columns[0]?.right ?? 0);
    if (line.length > 1) full++;
    columns = next;
    if (line.length > 1 || isWrapped) found = { end: at + 1, columns };
  }
  return full >= (found.columns.length > 2 ? 2 : 3) ? found : { end: start, columns: [] };
}

interface Cell {
  column: number;
  top: number;
  last: Phrase;
  text: string;
}

/** Lines that are drawn one after the other in a column are one cell's. */
function toCells(phrases: Phrase[], columnOf: (phrase: Phrase) => number, wraps: boolean): Cell[] {
  const cells: Cell[] = [];
  for (const phrase of phrases) {
    const open = cells.at(-1);
    const column = columnOf(phrase);
    const step = open?.column === column ? (open.last.y - phrase.y) / phrase.size : -1;
    if (
      open &&
      wraps &&
      step > 0 &&
      step <= LINE_STEP &&
      !(NUMBER.test(open.text) && NUMBER.test(phrase.text))
    )
      Object.assign(open, { last: phrase, text: `${open.text} ${phrase.text}` });
    else cells.push({ column, top: phrase.y, last: phrase, text: phrase.text });
  }
  return cells;
}

function toRows(cells: Cell[], width: number): string[][] {
  const rows: string[][] = [];
  let bottom = Infinity;
  for (const { column, top, last, text } of cells.toSorted((a, b) => b.top - a.top)) {
    if (top < bottom - 0.55 * last.size) rows.push(Array(width).fill(''));
    bottom = Math.min(bottom, last.y);
    const row = rows.at(-1) ?? [];
    row[column] = `${row[column]} ${text}`.trim();
  }
  return rows;
}

/** A header at the left of its column and numbers at the right look like two columns. */
function underHeaders(rows: string[][], columns: Column[]): string[][] {
  const [head = [], ...body] = rows;
  const dropped = new Set<number>();
  for (const [at, column] of columns.entries()) {
    if (!head[at] || body.some((row) => row[at])) continue;
    const distance = (other: number): number =>
      Math.abs((columns[other]?.left ?? 0) - column.right) * (other > at ? 1 : 2);
    const [bare] = [at + 1, at - 1]
      .filter((other) => head[other] === '' && other > 0)
      .sort((a, b) => distance(a) - distance(b));
    if (bare === undefined) continue;
    head[bare] = head[at];
    dropped.add(at);
  }
  return rows.map((row) => row.filter((_, at) => !dropped.has(at)));
}

function toTable(phrases: Phrase[], columns: Column[]): Table | undefined {
  const columnOf = (phrase: Phrase): number =>
    Math.max(
      0,
      columns.findIndex((column) => overlaps(column, phrase)),
    );
  const places = phrases.map(columnOf);
  const text = phrases.map((phrase) => phrase.text).join('');
  const isByColumn = places.filter((place, at) => place !== places[at - 1]).length <= columns.length;
  const meanLength = text.length / phrases.length;
  // Columns of prose, and of vertical writing, are drawn one after the other.
  if (isByColumn && (meanLength > 20 || meanLength < 1.5)) return undefined;
  const firsts = phrases.filter((_, at) => places[at] === 0);
  if (columns.length === 2 && firsts.every((phrase) => LIST_MARK.test(phrase.text))) return undefined;
  if (text.split(' …').length > 2) return undefined;
  const rows = underHeaders(toRows(toCells(phrases, columnOf, !isByColumn), columns.length), columns);
  const filled = rows.flat().filter(Boolean).length;
  // Scattered labels, as in a diagram or a formula, line up only by chance.
  if (rows.length < 2 || filled < 0.35 * rows.flat().length) return undefined;
  return { phrases, rows: isRightToLeft(text) ? rows.map((row) => row.toReversed()) : rows };
}

function tablesIn(phrases: Phrase[]): Table[] {
  const tables: Table[] = [];
  const lines = byBaseline(phrases);
  const order = new Map(phrases.map((phrase, at) => [phrase, at]));
  const byOrder = (a: Phrase, b: Phrase): number => (order.get(a) ?? 0) - (order.get(b) ?? 0);
  for (let start = 0, free = 0; start < lines.length; start++) {
    if ((lines[start]?.length ?? 0) < 2) continue;
    const { end, columns } = extent(lines, start);
    if (end === start) continue;
    const own = lines.slice(start, end).flat().sort(byOrder);
    // A wrapped header reaches above its row's other cells, though it is drawn among them.
    const above = start > free ? (lines[start - 1] ?? []) : [];
    const raised = above.filter(
      (it) => own[0] && byOrder(it, own[0]) > 0 && it.y - own[0].y < it.size * LINE_STEP,
    );
    const table = toTable([...raised, ...own].sort(byOrder), columns);
    if (table) tables.push(table);
    free = end;
    start = end - 1;
  }
  return tables;
}

export const findTables = (phrases: Phrase[]): Table[] => columnsOfPage(phrases).flatMap(tablesIn);
