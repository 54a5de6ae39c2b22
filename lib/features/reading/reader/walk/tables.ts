import { TableGrid } from '../../../../page/table-grid.ts';
import { type BlockWriter, emptyBlock } from '../blocks/block-writer.ts';
import { type Block, type Box, sum, type TextRun } from '../blocks/outline.ts';

/** A row with more than this is a page laid out with a table, not data. */
const MAX_ROW_CHARS = 1500;
const MAX_CELL_BLOCKS = 8;
/** A longer text that spans columns is a remark, and not each column's value. */
const MAX_REPEATED_CHARS = 100;

interface Table {
  element: Element;
  grid: TableGrid;
  /** The cells of the last row. */
  above?: TextRun[][];
  /** The header so far, while its last row has cells that span the columns of another. */
  head?: Block;
}

interface Row {
  cells: { start: number; columns: number; blocks: Block[] }[];
  header: boolean;
}

/** The table and the row that the walk is in. */
export interface InTable {
  box: Box;
  table?: Table;
  row?: Row;
  inCell?: boolean;
}

const TABLES = 'table, [role=table], [role=grid], [role=treegrid]';

const tableOf = (element: Element): Table => ({ element, grid: new TableGrid() });

/** For a walk that starts among a table's rows. */
export function tableAround({ parentElement }: Element): Table | undefined {
  const table = parentElement?.closest(TABLES);
  return table ? tableOf(table) : undefined;
}

const PARTS = new Map([
  ['table', 'table'],
  ['grid', 'table'],
  ['treegrid', 'table'],
  ['tr', 'row'],
  ['row', 'row'],
  ['td', 'cell'],
  ['cell', 'cell'],
  ['gridcell', 'cell'],
  ['rowheader', 'cell'],
  ['th', 'header'],
  ['columnheader', 'header'],
]);

/** A cell's blocks as one line. */
function cellRuns(blocks: Block[]): TextRun[] {
  for (const [first] of blocks.map(({ runs }) => runs)) if (first) first.text = ` ${first.text}`;
  return blocks.flatMap(({ runs }) => runs);
}

const isData = ({ row, frame, code, runs }: Block): boolean =>
  !row && !frame && !(code && runs.some(({ text }) => text.includes('\n')));

/** The row as one block, if it looks like data. A cell's value stands in each place that the cell spans. */
function joinRow({ cells: own, header }: Row, table: Table, spanned: boolean[], box: Box): Block | undefined {
  const parts = own.flatMap(({ blocks }) => blocks);
  const chars = sum(parts, (part) => part.chars);
  if (!chars || chars > MAX_ROW_CHARS || !parts.every(isData)) return undefined;
  if (own.some(({ blocks }) => blocks.length > MAX_CELL_BLOCKS)) return undefined;
  // One cell across the whole table is a title for the rows below it.
  const isTitle = own.length === 1 && !spanned.includes(true);
  if (isTitle && (own[0]?.columns === 1 || !table.above)) return undefined;
  const cells = spanned.map((isSpanned, column) => (isSpanned && table.above?.[column]) || []);
  for (const { start, columns, blocks } of own) {
    const runs = cellRuns(blocks);
    const repeats = !isTitle && sum(blocks, (block) => block.chars) <= MAX_REPEATED_CHARS;
    for (let n = 0; n < columns; n++) cells[start + n] = !n || repeats ? runs : [];
  }
  table.above = cells;
  const controlChars = sum(parts, (part) => part.controlChars);
  const row = { table: table.element, cells, header };
  return { ...emptyBlock(box), runs: cells.flat(), chars, controlChars, row };
}

/** Markdown has one header row, so each column's name gathers those of the header rows above it. */
function addRow(block: Block, table: Table, isFirst: boolean, blocks: Block[]): void {
  const { row } = block;
  const head = row?.header && table.head === blocks.at(-1) ? table.head : undefined;
  const hasSpans = row?.header && new Set(row.cells).size < row.cells.length;
  if (row && head) {
    row.cells = row.cells.map((runs, column) => [...new Set([...(head.row?.cells[column] ?? []), ...runs])]);
    Object.assign(block, { runs: row.cells.flat(), chars: head.chars + block.chars });
    blocks.pop();
  }
  table.head = hasSpans && (isFirst || head) ? block : undefined;
  blocks.push(block);
}

/** Notes the element in `context` if it is part of a table, and gives what to do once its children are read. */
export function enterTable(context: InTable, writer: BlockWriter): (() => void) | undefined {
  const { table, row: outerRow, box } = context;
  const part = PARTS.get(box.role) ?? PARTS.get(box.tag);
  if (!part) return undefined;
  writer.close();
  const first = writer.blocks.length;
  context.row = undefined;
  if (part === 'table') context.table = tableOf(box.element);
  else if (part === 'row' && table) {
    const row = { cells: [], header: true };
    const spanned = table.grid.spannedFromAbove();
    context.row = row;
    return () => {
      writer.close();
      const isFirst = !table.above;
      const joined = joinRow(row, table, spanned, box);
      if (joined) {
        writer.blocks.length = first;
        addRow(joined, table, isFirst, writer.blocks);
      } else table.above &&= [];
      table.grid.endRow();
    };
  } else if (table && outerRow) {
    context.inCell = true;
    return () => {
      writer.close();
      const blocks = writer.blocks.slice(first);
      outerRow.cells.push({ ...table.grid.place(box.element), blocks });
      if (part === 'cell' && blocks.length) outerRow.header &&= !!box.element.closest('thead');
    };
  }
  return undefined;
}
