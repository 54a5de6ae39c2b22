import { textOf } from './markdown.ts';
import type { Block, Outline } from './outline.ts';
import { isMain, isOpenDialog, type Measure, measure, type Region, type Span, toRegions } from './regions.ts';
import { CONSENT } from './vocabulary.ts';

/** A line with this much text outside links counts fully as prose. Shorter ones count for less. */
const SENTENCE_CHARS = 100;
/** What a character of links and labels is worth beside one of prose. Listings have little else. */
const LABEL_WORTH = 0.15;

export const wordsOf = (text: string): string[] => text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];

function proseChars({ chars, controlChars, row, code }: Block): number {
  const own = chars - controlChars;
  return row || code ? own : own * Math.min(1, own / SENTENCE_CHARS);
}

/** The heading that is most like the tab's title, with a head start for an `h1`. */
function findTitle(blocks: Block[], titleWords: Set<string>): number {
  let best = { index: -1, likeness: 0.49 };
  for (const [index, { heading, runs, controlChars }] of blocks.entries()) {
    if (!heading) continue;
    const words = wordsOf(textOf(runs));
    const shared = words.filter((word) => titleWords.has(word)).length;
    const overlap = (2 * shared) / (words.length + titleWords.size || 1);
    const likeness = overlap + (heading === 1 ? 0.5 : 0) - (controlChars ? 0.2 : 0);
    if (likeness > best.likeness) best = { index, likeness };
  }
  return best.index;
}

/** Amounts of the text that is still selected. */
export interface Amounts {
  chars: Measure;
  controls: Measure;
  prose: Measure;
  worth: Measure;
}

/** The blocks of a page, from which each step of the choice takes some away. */
export class Selection {
  readonly blocks: Block[];
  readonly regions: Region[];
  readonly page: Span;
  readonly titleWords: Set<string>;
  /** The index of the page's own heading, or -1. */
  readonly title: number;
  readonly #dropped: Uint8Array;
  readonly #placeless: Uint8Array;
  readonly #needed = new Set<Region>();

  constructor(outline: Outline, title: string) {
    this.blocks = outline.blocks;
    this.regions = toRegions(outline);
    this.page = { start: 0, end: this.blocks.length };
    this.titleWords = new Set(wordsOf(title));
    this.title = findTitle(this.blocks, this.titleWords);
    this.#dropped = new Uint8Array(this.blocks.length);
    this.#placeless = new Uint8Array(this.blocks.length);
    for (const region of this.regions) {
      const { tag, role } = region.box;
      const isOpen = isOpenDialog(region) && !this.asksConsent(region);
      if (isOpen || tag === 'iframe' || role === 'alert') this.#placeless.fill(1, region.start, region.end);
      if (!isOpen && !isMain(region)) continue;
      for (let outer: Region | undefined = region; outer; outer = outer.parent) this.#needed.add(outer);
    }
  }

  asksConsent({ start, end }: Span): boolean {
    const opening = this.blocks.slice(start, Math.min(end, start + 8));
    return !this.titleWords.has('cookies') && opening.some(({ runs }) => CONSENT.test(textOf(runs)));
  }

  hasTitle({ start, end }: Span): boolean {
    return start <= this.title && this.title < end;
  }

  text(index: number): string {
    return textOf(this.blocks[index]?.runs ?? []).trim();
  }

  /** As of now: later drops do not change them. */
  amounts(): Amounts {
    const left = (amount: (block: Block) => number): Measure =>
      measure(this.blocks, (block, index) => (this.#dropped[index] ? 0 : amount(block)));
    const chars = left((block) => block.chars);
    const prose = left(proseChars);
    return {
      chars,
      prose,
      controls: left((block) => block.controlChars),
      worth: (span) => prose(span) + LABEL_WORTH * (chars(span) - prose(span)),
    };
  }

  drop({ start, end }: Span): void {
    this.#dropped.fill(1, start, end);
  }

  /** Drops the regions that match, but never one around the heading, the main landmark or an open dialog. */
  dropWhere(isClutter: (region: Region) => boolean): void {
    let droppedUpTo = 0;
    for (const region of this.regions) {
      if (region.start < droppedUpTo || this.#needed.has(region) || this.hasTitle(region)) continue;
      if (!isClutter(region)) continue;
      this.drop(region);
      droppedUpTo = region.end;
    }
  }

  /** Drops a span for its place alone. That says nothing about frames, alerts and open dialogs, which stay. */
  trim({ start, end }: Span): void {
    for (let index = start; index < end; index++) this.#dropped[index] ||= this.#placeless[index] ? 0 : 1;
  }

  kept(): Block[] {
    return this.blocks.filter((_, index) => !this.#dropped[index]);
  }
}
