import { textOf } from '../blocks/markdown.ts';
import type { Block, Outline } from '../blocks/outline.ts';
import { type Region, type Span, toRegions } from './regions.ts';
import { CONSENT, KIND } from './vocabulary.ts';

/** Less than this is not worth the risk of narrowing. */
export const SMALL_PAGE_CHARS = 1000;
/** A line with this much text outside links counts fully as prose. Shorter ones count for less. */
const SENTENCE_CHARS = 100;
/** What a character of links and labels is worth beside one of prose. Listings have little else. */
const LABEL_WORTH = 0.15;

export const wordsOf = (text: string): string[] =>
  text.toLowerCase().match(/[a-z\d\xc0-\u1fff\u3040-\uffff]+/g) ?? [];

/** The heading that is most like the tab's title, with a head start for an `h1`. */
function findTitle(blocks: Block[], texts: string[], titleWords: Set<string>): number {
  let best = { index: -1, likeness: 0.49 };
  blocks.forEach(({ heading, controlChars }, index) => {
    if (!heading) return;
    const words = wordsOf(texts[index] ?? '');
    const shared = words.filter((word) => titleWords.has(word)).length;
    const overlap = (2 * shared) / (words.length + titleWords.size || 1);
    const likeness = overlap + (heading === 1 ? 0.5 : 0) - (controlChars ? 0.2 : 0);
    if (likeness > best.likeness) best = { index, likeness };
  });
  return best.index;
}

/** Sums an amount over any span of blocks in constant time. */
type Measure = (span: Span) => number;

/** Amounts of the text that is still selected. */
export interface Amounts {
  chars: Measure;
  lines: Measure;
  prose: Measure;
  /** The share of a span's characters that links and buttons have. */
  links: Measure;
  /** The share of the page that a span has, counting prose above labels. */
  share: Measure;
}

/** The blocks of a page, from which each step of the choice takes some away. */
export class Selection {
  readonly blocks: Block[];
  readonly texts: string[];
  readonly regions: Region[];
  readonly homes: Region[];
  readonly page: Span;
  readonly titleWords: Set<string>;
  /** The index of the page's own heading, or -1. */
  readonly title: number;
  readonly dropped: Uint8Array;
  /** Frames, alerts and open dialogs matter wherever they stand. */
  readonly placeless: Uint8Array;
  /** Where each text stands, once the repeats have been looked for. */
  readonly places = new Map<string, number[]>();
  readonly #needed = new Set<Region>();

  constructor(outline: Outline, title: string) {
    this.blocks = outline.blocks;
    this.texts = this.blocks.map(({ runs }) => textOf(runs).trim());
    this.titleWords = new Set(wordsOf(title));
    ({ regions: this.regions, homes: this.homes } = toRegions(outline, this.titleWords));
    this.page = { start: 0, end: this.blocks.length };
    this.title = findTitle(this.blocks, this.texts, this.titleWords);
    this.dropped = new Uint8Array(this.blocks.length);
    this.placeless = new Uint8Array(this.blocks.length);
    this.regions.forEach((region) => {
      const { kinds, within } = region;
      // A dialog that lies over the page is what the user is looking at, unless it only begs.
      const isOpen =
        kinds & KIND.dialog && within & KIND.fixed && !(kinds & KIND.plea) && !this.asksConsent(region);
      if (isOpen || kinds & KIND.urgent) this.placeless.fill(isOpen ? 2 : 1, region.start, region.end);
      if (!isOpen && !(kinds & KIND.main)) return;
      for (let outer: Region | undefined = region; outer; outer = outer.parent) this.#needed.add(outer);
    });
  }

  asksConsent({ start, end }: Span): boolean {
    return (
      !this.titleWords.has('cookies') &&
      CONSENT.test(this.texts.slice(start, Math.min(end, start + 8)).join())
    );
  }

  hasTitle({ start, end }: Span): boolean {
    return start <= this.title && this.title < end;
  }

  /** As of now: later drops do not change them. */
  amounts(): Amounts {
    const totals = [{ chars: 0, lines: 0, prose: 0, controls: 0 }];
    let [allChars, lines, allProse, allControls] = [0, 0, 0, 0];
    this.blocks.forEach(({ chars, controlChars, row, code }, index) => {
      if (!this.dropped[index]) {
        const own = chars - controlChars;
        allChars += chars;
        allProse += row || code ? own : own * Math.min(1, own / SENTENCE_CHARS);
        allControls += controlChars;
        lines++;
      }
      totals.push({ chars: allChars, lines, prose: allProse, controls: allControls });
    });
    const chars: Measure = (span) => (totals[span.end]?.chars ?? 0) - (totals[span.start]?.chars ?? 0);
    const prose: Measure = (span) => (totals[span.end]?.prose ?? 0) - (totals[span.start]?.prose ?? 0);
    const controls: Measure = (span) =>
      (totals[span.end]?.controls ?? 0) - (totals[span.start]?.controls ?? 0);
    const worth: Measure = (span) => (1 - LABEL_WORTH) * prose(span) + LABEL_WORTH * chars(span);
    const whole = worth(this.page) || 1;
    return {
      chars,
      lines: (span) => (totals[span.end]?.lines ?? 0) - (totals[span.start]?.lines ?? 0),
      prose,
      links: (span) => controls(span) / (chars(span) || 1),
      share: (span) => worth(span) / whole,
    };
  }

  drop({ start, end }: Span): void {
    this.dropped.fill(1, start, end);
  }

  /** Drops the regions that match, but never one around the heading, the main landmark or an open dialog. */
  dropWhere(isClutter: (region: Region) => unknown): void {
    let droppedUpTo = 0;
    this.regions.forEach((region) => {
      if (region.start < droppedUpTo || !isClutter(region)) return;
      if (this.#needed.has(region) || this.hasTitle(region) || this.placeless[region.start] === 2) return;
      this.drop(region);
      droppedUpTo = region.end;
    });
  }

  /** Drops a span for its place alone. */
  trim({ start, end }: Span): void {
    for (let index = start; index < end; index++) if (!this.placeless[index]) this.dropped[index] = 1;
  }
}
