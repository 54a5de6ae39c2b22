const MAX_COLSPAN = 50;

/** Lines up a table's cells, given row by row, under their columns. */
export class TableGrid {
  /** For each column, how many more rows a cell takes up. */
  #covered: number[] = [];
  #next = 0;

  /** The column in which the cell starts, and how many it takes. */
  place(cell: Element): { start: number; columns: number } {
    const span = (name: string): number => Math.max(Number(cell.getAttribute(name)) || 1, 1);
    while (this.#covered[this.#next]) this.#next++;
    const start = this.#next;
    const columns = Math.ceil(Math.min(span('colspan'), MAX_COLSPAN));
    while (this.#next < start + columns) this.#covered[this.#next++] = span('rowspan');
    return { start, columns };
  }

  endRow(): void {
    this.#covered = this.#covered.map((rows) => Math.max(rows - 1, 0));
    this.#next = 0;
  }
}

/** Kept only until the page's own scripts can next run. */
const measured = new Map<Element, Map<Element, number>>();

/** The column in which a cell of a `<table>` starts. */
export function columnStart(cell: HTMLTableCellElement): number | undefined {
  const table = cell.closest('table');
  if (!table) return undefined;
  let starts = measured.get(table);
  if (!starts) {
    starts = new Map();
    const grid = new TableGrid();
    for (const row of table.rows) {
      for (const each of row.cells) starts.set(each, grid.place(each).start);
      grid.endRow();
    }
    measured.set(table, starts);
    queueMicrotask(() => measured.delete(table));
  }
  return starts.get(cell);
}
