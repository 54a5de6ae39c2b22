// Scrolls through something that draws only what is in view, and joins what each view shows.
import type { Gap } from '../../content/content.ts';
import { LIMITS } from '../blocks/gaps.ts';
import { sum } from '../blocks/outline.ts';
import { type Errand, LOADING, REACT_MS } from './errand.ts';
import { FAR } from './track.ts';
import { type Line, type Scrolled, View } from './view.ts';

/** Of a list with more rows, only some screens around the user's place are read. */
const MAX_ROWS = 25_000;
const SCREENS_OF_TOO_LONG = 40;
/** A feed is made to load more this often and for this long, at each of its ends. */
const MAX_LOADS = 30;
const LOADS_MS = 12_000;
const RECENT_LINES = 200;

const CUTS = {
  endless: 'keeps loading more',
  too_long: 'is past the limit of 25,000 rows or 5 million characters',
  paged: 'has more rows than it shows',
  unfinished: 'was not drawn in full in the time there was',
};

type Cut = keyof typeof CUTS;

export interface Swept<Value> {
  lines: Value[];
  rows: number;
  /** Why they are not all. */
  cut?: Cut;
}

export function cutGap(cut: Cut, subject: string, rows: number): Gap {
  const advice = document.hidden ? ' Bring its tab to the front and ask again.' : '';
  const count = rows.toLocaleString('en');
  return {
    code: `list_${cut}`,
    message: `${subject} on the page ${CUTS[cut]}. Only ${count} of its rows were read.${advice}`,
  };
}

/** Gives the function that notes a load, and says whether the feed has had its share. */
function loadCounter(): () => boolean {
  let loads = 0;
  let since: number | undefined;
  return () => {
    since ??= performance.now();
    return ++loads > MAX_LOADS || performance.now() - since > LOADS_MS;
  };
}

class Sweep<Value> {
  readonly result: Swept<Value> = { lines: [], rows: 0 };
  readonly view: View<Value>;
  /** The position at which each text last stood at the window's top. */
  readonly places = new Map<string, number>();
  /** How much the list has grown above the user's place. */
  grownAbove = 0;
  readonly #list: Scrolled<Value>;
  readonly #errand: Errand;
  readonly #stuck = new Set<string>();
  /** The last lines taken, with the positions at which they stand at the window's top. */
  #recent: Line[] = [];
  #chars = 0;

  constructor(list: Scrolled<Value>, errand: Errand) {
    this.view = new View(list);
    this.#list = list;
    this.#errand = errand;
  }

  get length(): number {
    const { start, end } = this.#list.extent();
    return end - start;
  }

  /** A chat loads its earlier messages at the top. */
  async goToStart(): Promise<void> {
    const { view } = this;
    const isSpent = loadCounter();
    const before = this.length;
    const climb = (): Promise<number> => view.go(view.positionOf(this.#list.extent().start) - 2);
    const wasBelow = (await climb()) < 0;
    for (
      let known = before;
      wasBelow && (this.length > known + view.height / 2 || (await this.#list.loadsMore?.()));
    ) {
      this.grownAbove = this.length - before;
      known = this.length;
      if (this.#errand.isOver() || isSpent()) this.result.cut = 'endless';
      await climb();
      if (this.result.cut) return;
    }
    await climb();
  }

  /** Where the drawn lines go on from those that were taken, if one of those is among them. */
  #sequel(): number | undefined {
    const top = this.view.positionOf(0);
    for (const [back, line] of this.#recent.toReversed().entries()) {
      const twin = this.view.find(line, line.start - top);
      const start = top + (this.view.drawn[twin]?.start ?? FAR);
      // A header or a focused row stays drawn far from the window, with rows missing after it.
      if (twin < 0 || (back && start < this.#list.track.position())) continue;
      const drift = start - line.start;
      for (const each of this.#recent)
        Object.assign(each, { start: each.start + drift, end: each.end + drift });
      return twin + 1 + back;
    }
    return undefined;
  }

  /** Takes the drawn lines that follow the last one taken. */
  #take(): void {
    const { view, result } = this;
    const from = this.#sequel();
    const top = view.positionOf(0);
    // Where every text has changed, as in a list of live prices, only the place tells what is new.
    const reached = from === undefined ? (this.#recent.at(-1)?.start ?? -FAR) : -FAR;
    const third = view.height / 3;
    for (const line of view.drawn.slice(from, view.reach())) {
      const { id, text, sticks } = line;
      const mark = { id, text, start: top + line.start, end: top + line.end, value: undefined };
      const { start } = mark;
      if (sticks ? this.#stuck.has(id) : start <= reached + 1) continue;
      if (LOADING.test(text) && line === view.drawn.at(-1)) continue;
      const show = async (): Promise<void> => void (await view.returnTo(mark, start - third, third));
      result.lines.push(this.#list.keep(line.value, show));
      this.places.set(id, start);
      this.#chars += text.length;
      if (start !== this.#recent.at(-1)?.start) result.rows++;
      if (sticks) this.#stuck.add(id);
      else this.#recent.push({ ...mark, node: line.node });
    }
    this.#recent = this.#recent.slice(-RECENT_LINES);
  }

  /** Goes on by about a window, and gives how far. The last line stays just in view, to join the next view to. */
  async #advance(): Promise<number> {
    const { view, length } = this;
    const { track, extent, loadsMore } = this.#list;
    const next = Math.max((this.#recent.at(-1)?.end ?? -FAR) - 8, track.position() + view.height / 2);
    const furthest = view.positionOf(extent().end) - view.height * (loadsMore ? 0.5 : 1);
    const moved = await view.go(Math.min(next, furthest));
    // A list that has just measured its rows may have shifted them past the window.
    for (let tries = 0; tries < 6 && this.length !== length && this.#sequel() === undefined; tries++) {
      await view.go(track.position() - view.height / 2);
      if (tries === 5) view.hadHoles = true;
    }
    return moved;
  }

  async readOn(screens = Number.POSITIVE_INFINITY): Promise<Cut | undefined> {
    const { view } = this;
    const { track, extent, loadsMore } = this.#list;
    const isSpent = loadCounter();
    const first = track.position();
    let known = this.length;
    let hasLeapt = false;
    view.hadHoles = false;
    for (let moved = 1; ; ) {
      this.#take();
      const done = track.window().end - extent().start;
      const screensDone = (track.position() - first) / view.height;
      this.#errand.onProgress(Math.max(done / this.length, screensDone / screens));
      if (screensDone >= screens || this.#chars > LIMITS.chars) return 'too_long';
      if (this.#errand.isOver()) return 'unfinished';
      if (moved < 1) {
        const isStuck = extent().end - track.window().end > view.height;
        if (this.length <= known + 1 && !(await loadsMore?.()))
          return view.hadHoles || isStuck || this.#errand.isOver() ? 'unfinished' : undefined;
        await view.redraw();
      }
      // A list that measures its rows grows too, but little by little and far from its end.
      const mayHaveLoaded = hasLeapt || this.length - done < 2 * view.height;
      if (moved < 1 || (mayHaveLoaded && done > known && this.length > known + 1)) {
        known = this.length;
        hasLeapt = false;
        if (isSpent()) return 'endless';
        this.#take();
      }
      const before = this.length;
      moved = await this.#advance();
      hasLeapt ||= this.length - before > view.height;
      if (moved < 1 && Math.abs(this.length - known) < view.height / 2) known = this.length;
    }
  }
}

function rowHeight(lines: Line[]): number {
  const rows = new Map(lines.map(({ start, end }) => [start, end - start]));
  return sum([...rows.values()], (height) => height) / rows.size;
}

/** All the lines of a list, in order and each once. It ends with the list showing what it showed before. */
export async function sweep<Value>(list: Scrolled<Value>, errand: Errand): Promise<Swept<Value>> {
  const { track } = list;
  const run = new Sweep(list, errand);
  const { view, result } = run;
  await view.redraw();
  const home = track.position();
  const top = track.window().start;
  const mark = view.drawn.find(({ start, sticks }) => start >= top && start < top + view.height && !sticks);
  const wasAtEnd = home > 0 && home + view.height > track.length() - 2;
  // A reversed list counts its positions from its end, so growth at its top moves nothing.
  let isReversed = false;
  try {
    if (run.length > MAX_ROWS * rowHeight(view.drawn)) {
      await view.go(
        Math.max(home - (SCREENS_OF_TOO_LONG / 2) * view.height, view.positionOf(list.extent().start)),
      );
      await run.readOn(SCREENS_OF_TOO_LONG);
      result.cut = 'too_long';
    } else {
      await run.goToStart();
      isReversed = track.position() < 0;
      const cut = await run.readOn();
      result.cut ??= cut;
    }
  } finally {
    const position = wasAtEnd ? FAR : home + (isReversed ? 0 : run.grownAbove);
    const offset = (mark?.start ?? 0) - top;
    if (!mark) await view.go(position, REACT_MS);
    else if (!(await view.returnTo(mark, position, offset)))
      await view.returnTo(mark, (run.places.get(mark.id) ?? position + offset) - offset, offset);
  }
  return result;
}
