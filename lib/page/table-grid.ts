export const MAX_COLSPAN = 50;

function spanOf(cell: Element, name: 'colspan' | 'rowspan'): number {
  return Math.ceil(Number(cell.getAttribute(name) ?? cell.getAttribute(`aria-${name}`) ?? 1));
}

/** A span ends with its group of rows, and one of 0 reaches that far. */
function rowsOf(cell: Element): number {
  const span = cell.getAttribute('rowspan') === '' ? 1 : spanOf(cell, 'rowspan');
  if (!(span === 0 || span > 1)) return 1;
  let rows = 1;
  for (let row = cell.parentElement?.nextElementSibling; row && rows !== span; row = row.nextElementSibling)
    rows++;
  return rows;
}

/** Lines up a table's cells, given row by row, under their columns. */
export class TableGrid {
  /** For each column, how many more rows a cell takes up. */
  #covered: number[] = [];
  #next = 0;

  /** The column in which the cell starts, and how many it takes. */
  place(cell: Element): { start: number; columns: number } {
    while (this.#covered[this.#next]) this.#next++;
    const start = this.#next;
    const columns = Math.min(Math.max(spanOf(cell, 'colspan') || 1, 1), MAX_COLSPAN);
    const rows = rowsOf(cell);
    while (this.#next < start + columns) this.#covered[this.#next++] = rows;
    return { start, columns };
  }

  /** For each column, whether a cell of an earlier row reaches into the one that is about to start. */
  spannedFromAbove(): boolean[] {
    return this.#covered.slice(0, this.#covered.findLastIndex(Boolean) + 1).map(Boolean);
  }

  endRow(): void {
    this.#covered = this.#covered.map((rows) => Math.max(rows - 1, 0));
    this.#next = 0;
  }
}

type Across = (HTMLTableCellElement | undefined)[];

/** Kept only until the page's own scripts can next run. */
const measured = new Map<Element, Map<Element, Across>>();

/** A row's cells by column, with those that reach down into it. A wide cell is in its first column only. */
export function cellsAcross(row: HTMLTableRowElement): Across {
  const table = row.closest('table');
  if (!table) return [...row.cells];
  let rows = measured.get(table);
  if (!rows) {
    rows = new Map();
    const grid = new TableGrid();
    let above: Across = [];
    for (const each of table.rows) {
      const across = grid
        .spannedFromAbove()
        .map((isSpanned, column) => (isSpanned ? above[column] : undefined));
      for (const cell of each.cells) across[grid.place(cell).start] = cell;
      grid.endRow();
      above = Array.from(across);
      rows.set(each, above);
    }
    measured.set(table, rows);
    queueMicrotask(() => measured.delete(table));
  }
  return rows.get(row) ?? [];
}

/** The column in which a cell of a `<table>` starts. */
export function columnStart(cell: HTMLTableCellElement): number | undefined {
  const row = cell.closest('tr');
  return row ? cellsAcross(row).indexOf(cell) : undefined;
}
