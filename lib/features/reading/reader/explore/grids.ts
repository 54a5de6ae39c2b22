// Grids that draw only the rows and columns in view, and may keep a row's cells in several places.
import { isElement, lineage } from '../../../../page/tree.ts';
import { emptyBlock } from '../blocks/block-writer.ts';
import { type Block, type Box, type Outline, sum, type TextRun } from '../blocks/outline.ts';
import { type Errand, type Part, REACT_MS, until } from './errand.ts';
import { detached, extentOf, loadsMore } from './lists.ts';
import { cutGap, sweep } from './sweep.ts';
import { FAR, longestBlank, scrollerOf, stretchOf, trackOf } from './track.ts';
import type { Line } from './view.ts';

interface Row {
  /** Its number if the grid gives one, or else how far down it stands. So too for columns. */
  key: number;
  header: boolean;
  cells: Map<number, TextRun[]>;
}

const CELL = '[aria-rowindex] [aria-colindex], [aria-rowindex][aria-colindex]';

/** With no roles to go by, a cell is the outermost element that is smaller than the grid both ways. */
function cellAround(node: Node, grid: Element, isNumbered: boolean): Element | undefined {
  const inner = isElement(node) ? node : node.parentElement;
  if (!inner) return undefined;
  if (isNumbered) return inner.closest(CELL) ?? undefined;
  const around = lineage(inner);
  return around.slice(0, around.indexOf(grid)).findLast((it) => {
    const { width, height } = it.getBoundingClientRect();
    return width && height && width < 0.9 * grid.clientWidth && height < 0.9 * grid.clientHeight;
  });
}

function rowsIn({ blocks }: Outline, grid: Element, isNumbered: boolean): Line<Row>[] {
  const origin = isNumbered ? undefined : { x: extentOf(grid, 'x').start, y: extentOf(grid).start };
  const rows = new Map<number, Line<Row>>();
  const lineAt = (cell: Element): Line<Row> => {
    const row = (isNumbered && cell.closest('[aria-rowindex]')) || cell;
    const stretch = stretchOf(cell.getBoundingClientRect());
    const key = origin ? Math.round(stretch.start - origin.y) : Number(row.ariaRowIndex);
    const header = cell.role === 'columnheader';
    const line = rows.get(key) ?? {
      ...stretch,
      id: String(key),
      text: '',
      sticks: header,
      value: { key, header, cells: new Map() },
    };
    rows.set(key, line);
    return line;
  };
  for (const { runs } of blocks) {
    for (const run of new Set(runs)) {
      const cell = cellAround(run.node, grid, isNumbered);
      if (!cell) continue;
      const line = lineAt(cell);
      const column = origin
        ? Math.round(cell.getBoundingClientRect().left - origin.x)
        : Number(cell.ariaColIndex);
      if (run === runs[0]) run.text = ` ${run.text.trimStart()}`;
      line.text += run.text;
      line.value.cells.set(column, [...(line.value.cells.get(column) ?? []), run]);
    }
  }
  return [...rows.values()].sort((a, b) => a.value.key - b.value.key);
}

export async function readGrid(box: Box, errand: Errand): Promise<Part> {
  const grid = box.element;
  const cells = [...grid.querySelectorAll(CELL)].filter(({ role }) => role !== 'columnheader');
  const isNumbered = cells.length > 0;
  // A pinned cell may stand outside what scrolls sideways.
  const scrollers = (axis: 'x' | 'y'): Element[] =>
    (isNumbered ? cells.slice(-50) : [grid]).map((cell) => scrollerOf(cell, axis));
  const sideways = scrollers('x').find((it) => grid.contains(it));
  const pane = scrollers('y').find((it) => grid.contains(it)) ?? scrollerOf(grid, 'y');
  const across = sideways && trackOf(sideways, 'x');
  const table = new Map<number, Row>();
  const lines = async (): Promise<Line<Row>[]> => rowsIn(await errand.look(grid), grid, isNumbered);

  /** How far across the drawn cells reach, without a break, from the window's start. */
  function drawnAcross(): number {
    if (!across) return FAR;
    const drawn = isNumbered
      ? grid.querySelectorAll(`:is(${CELL}):not([role=columnheader])`)
      : grid.querySelectorAll('[style]');
    const { start, end } = across.window();
    const stretches = Array.from(drawn, (cell) => stretchOf(cell.getBoundingClientRect(), 'x')).filter(
      (it) => isNumbered || it.end - it.start < end - start,
    );
    let reached = start;
    for (const next of stretches.sort((a, b) => a.start - b.start))
      if (next.start < reached + 30) reached = Math.max(reached, next.end);
    return longestBlank(stretches, { start, end: end - 30 }).length > 30 ? 0 : reached - start;
  }

  const home = across?.position() ?? 0;
  let cut: Parameters<typeof cutGap>[0] | undefined;
  try {
    await across?.moveTo(-FAR);
    for (let more = true; more && !errand.isOver(); ) {
      await until(drawnAcross, (ms) => ms < REACT_MS);
      // Headers are often drawn a frame after the rows.
      if (across)
        await until(
          () => false,
          (ms) => ms < 50,
        );
      const left = across?.position() ?? 0;
      const width = across ? across.window().end - across.window().start : 0;
      const isLast =
        !across || !sideways || across.window().start + drawnAcross() >= extentOf(sideways, 'x').end - 30;
      const pinned = sum(
        cells.length && across ? [...(grid.querySelector('[aria-rowindex]:last-child')?.children ?? [])] : [],
        (it) => (getComputedStyle(it).position === 'sticky' ? it.clientWidth : 0),
      );
      const swept = await sweep<Row>(
        {
          track: trackOf(pane),
          extent: () => extentOf(grid.contains(pane) ? pane : grid),
          lines,
          loadsMore: Number(grid.ariaRowCount) < 0 ? () => loadsMore(grid, errand) : undefined,
          keep(row, show) {
            const known = table.get(row.key) ?? { ...row, cells: new Map() };
            for (const [column, runs] of row.cells)
              known.cells.set(column, detached({ ...emptyBlock(box), runs }, box, show).runs);
            table.set(row.key, known);
            return known;
          },
        },
        {
          ...errand,
          onProgress: (share) =>
            errand.onProgress(
              across && !(isLast && !left) ? (Math.abs(left) + share * width) / across.length() : share,
            ),
        },
      );
      cut ??= swept.cut;
      if (!isLast) await across.moveTo(left + Math.max(drawnAcross() - 40 - pinned, width / 4));
      more = !isLast && across.position() > left;
      if (more && errand.isOver()) cut = 'unfinished';
    }
  } finally {
    await across?.moveTo(home);
  }

  const rows = [...table.values()].sort((a, b) => a.key - b.key);
  const columns = [...new Set(rows.flatMap((row) => [...row.cells.keys()]))].sort((a, b) => a - b);
  const count = rows.filter(({ header }) => !header).length;
  // A grid with pages counts the rows of them all.
  if (isNumbered && (rows.at(-1)?.key ?? 0) < Number(grid.ariaRowCount) - 1) cut ??= 'paged';
  if (cut) errand.gaps.push(cutGap(cut, 'A table', count));
  const blocks = rows.map(({ cells: own, header }): Block => {
    const all = columns.map((column) => own.get(column) ?? []);
    const runs = all.flat();
    return {
      ...emptyBlock(box),
      runs,
      chars: sum(runs, ({ text }) => text.length),
      row: { table: grid, cells: all, header },
    };
  });
  return { place: grid, blocks, replaces: true };
}
