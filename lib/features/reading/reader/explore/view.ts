import { sleep } from '../../../../base/async.ts';
import { FETCH_MS, LOADING, nextFrames, REACT_MS, until } from './errand.ts';
import { longestBlank, overlap, type Stretch, type Track } from './track.ts';

/** A line as it is drawn. Its stretch is that of its row. */
export interface Line<Value = unknown> extends Stretch {
  text: string;
  /** What it is known by from one view to the next. Lines that say the same in the same company share it. */
  id: string;
  node?: Node;
  /** It stays in view while the rest scrolls. */
  sticks?: boolean;
  value: Value;
}

/** Something that draws only what is in view. */
export interface Scrolled<Value> {
  track: Track;
  /** The lines that are drawn now, from the top. */
  lines(): Promise<Line<Value>[]>;
  /** Where all its lines would stand. */
  extent(): Stretch;
  /** Makes a line last beyond its drawing. `show` has the page draw it again. */
  keep(value: Value, show: () => Promise<void>): Value;
  /** What takes room without being a line. */
  pictures?(): Stretch[];
  /** Waits at an end for more to arrive, and says whether it did. */
  loadsMore?(): Promise<boolean>;
}

/** Lines may stand this far apart, with nothing missing between them. */
const SPACING = 100;
const MIN_ROW = 10;
/** Rows are measured in the frame after they are drawn. */
const SETTLE_MS = 40;

const isLoading = ({ text }: Line): boolean => LOADING.test(text);

const lookOf = (lines: Line[]): string => lines.map(({ id, start }) => id + start).join();

/** A window onto such a list, which waits for the list to be drawn wherever it moves. */
export class View<Value> {
  drawn: Line<Value>[] = [];
  /** Whether some window stayed empty. */
  hadHoles = false;
  readonly #list: Scrolled<Value>;
  readonly #track: Track;

  constructor(list: Scrolled<Value>) {
    this.#list = list;
    this.#track = list.track;
  }

  get height(): number {
    const { start, end } = this.#track.window();
    return end - start;
  }

  /** The position at which a point of the viewport comes to the top of the window. */
  positionOf(y: number): number {
    return this.#track.position() + y - this.#track.window().start;
  }

  async redraw(): Promise<void> {
    this.drawn = await this.#list.lines();
  }

  /** The longest stretch of the window that is still to be drawn. A feed has its own sign of loading at each end. */
  #missing(margin = SPACING): number {
    const extent = this.#list.extent();
    const shown = overlap(this.#track.window(), { start: extent.start + margin, end: extent.end - margin });
    const isPending = ({ text, start, end }: Line): boolean =>
      start < shown.end && end > shown.start && LOADING.test(text);
    if (this.drawn.some(isPending)) return shown.end - shown.start + SPACING;
    const { length } = longestBlank(this.drawn, shown);
    return length > SPACING
      ? longestBlank([...this.drawn, ...(this.#list.pictures?.() ?? [])], shown).length
      : length;
  }

  /** Whether an end of the list is in view with no line beside it. That may be padding, or a row still to be drawn. */
  #hasBareEnd(): boolean {
    const { start, end } = this.#list.extent();
    const window = this.#track.window();
    const rows = this.drawn.filter(({ sticks }) => !sticks);
    const isBare = (edge: number): boolean =>
      edge > window.start - SPACING &&
      edge < window.end + SPACING &&
      !rows.some((row) => edge > row.start - MIN_ROW && edge < row.end + MIN_ROW);
    return isBare(start) || isBare(end);
  }

  /** Moves, waits until the window is filled, and gives how far it moved. */
  async go(position: number, waitMs = this.hadHoles ? 100 : FETCH_MS): Promise<number> {
    const [from, before] = [this.#track.position(), lookOf(this.drawn)];
    await this.#track.moveTo(position);
    const moved = this.#track.position() - from;
    const isFilled = async (): Promise<boolean> => {
      await this.redraw();
      const isStale = Math.abs(moved) > 1 && before && lookOf(this.drawn) === before;
      return !isStale && this.#missing() <= SPACING;
    };
    // Many lists leave room before their first line or after their last.
    const isHole = (): boolean => !this.drawn.length || this.#missing(this.height) > SPACING;
    const keepsWaiting = (ms: number): boolean =>
      ms < (isHole() || this.drawn.some(isLoading) ? waitMs : Math.min(waitMs, REACT_MS));
    if (!(await until(isFilled, keepsWaiting)) && isHole()) this.hadHoles = true;
    if (moved && this.#hasBareEnd()) await nextFrames().then(() => this.redraw());
    return moved;
  }

  /** Of the drawn lines with the same id, the one nearest to where it is expected. */
  find({ id, node }: Line, expected: number): number {
    let best = { index: -1, distance: Number.POSITIVE_INFINITY };
    for (const [index, line] of this.drawn.entries()) {
      if (line.id !== id || line.sticks) continue;
      const off = Math.abs(line.start - expected);
      // The same node counts for less than the right place, since a list may reuse its nodes.
      const distance = line.node === node ? Math.min(off - 0.5, 1) : off;
      if (distance <= best.distance) best = { index, distance };
    }
    return best.index;
  }

  /** Brings a line to that distance from the window's top. Lists measure rows as they draw them, so places drift. */
  async returnTo(line: Line, position: number, offset: number): Promise<boolean> {
    await this.go(position, REACT_MS);
    for (let tries = 0; tries < 4; tries++) {
      await sleep(SETTLE_MS);
      await this.redraw();
      const wanted = this.#track.window().start + offset;
      const found = this.drawn[this.find(line, wanted)];
      if (!found || Math.abs(found.start - wanted) < 1) return !!found;
      if (!(await this.go(this.#track.position() + found.start - wanted, REACT_MS))) break;
    }
    return true;
  }

  /** How many of the drawn lines may be trusted to follow one another: those in view, and those close behind. */
  reach(): number {
    const window = this.#track.window();
    let widest = 0;
    let reached = this.drawn[0]?.end ?? 0;
    for (const [index, { start, end, sticks, text }] of this.drawn.entries()) {
      if (sticks) continue;
      // A list keeps its focused row drawn, however far away that is.
      if (start >= window.end && (start - reached > widest + 1 || LOADING.test(text))) return index;
      if (reached > window.start) widest = Math.max(widest, Math.min(start - reached, SPACING));
      reached = Math.max(reached, end);
    }
    return this.drawn.length;
  }
}
