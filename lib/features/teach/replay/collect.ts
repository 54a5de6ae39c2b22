import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import { dig, fitting, isObject, type JsonObject, listOf, textOf } from '../../../base/json.ts';
import type { SitePage } from '../../site-maps/index.ts';
import type { Listing } from '../lesson/additions.ts';
import { callOnTarget, patiently, TARGET_FAULTS } from './patience.ts';

const MAX_ITEMS = 5000;
/** Each takes two of the calls that an action may make. */
const MAX_SCREENS = 400;
/** At the end of a list, this many looks give it the time to load more. */
const LOOKS_AT_END = 3;
const NEXT_WAIT_MS = 1500;
const TOP = -1e9;
const RESULT_BYTES = 12_000;

/** The items of a list so far. Equal ones count once, since each look overlaps the last. */
class Reading {
  readonly items = new Map<string, JsonObject>();
  /** Why it reads no more. */
  full?: string;
  readonly #page: SitePage;
  readonly #args: JsonObject;
  #screens = 1;
  /** A ref to what scrolls the list, unless that is the page. */
  #scroller?: string;

  constructor(page: SitePage, args: JsonObject) {
    this.#page = page;
    this.#args = args;
  }

  /** Fails if the page has nothing new, as it does while the one before still shows. */
  async readPage(scrollBy: number): Promise<void> {
    const before = this.items.size;
    await this.#look();
    const locator = { ref: this.#scroller };
    if (locator.ref) await attempt(() => this.#page.call('locator.element_info', { locator }));
    await this.#scroll(TOP);
    for (let idle = 0; idle < LOOKS_AT_END && !this.full; ) {
      const found = this.#keep(await this.#look());
      const moved = await this.#scroll(scrollBy);
      if (moved && ++this.#screens > MAX_SCREENS)
        this.full = `Only the first ${MAX_SCREENS} screens are read.`;
      idle = moved || found ? 0 : idle + 1;
    }
    if (this.items.size === before && !this.full)
      throw new SidelongError('target_not_found', 'The page shows no items of this list.');
  }

  async #look(): Promise<JsonObject[]> {
    const result = await this.#page.call('browser.extract_elements', this.#args);
    this.#scroller = textOf(dig(result, 'scroller'));
    return listOf(dig(result, 'items')).filter(isObject);
  }

  /** Whether any was new. */
  #keep(items: JsonObject[]): boolean {
    const before = this.items.size;
    for (const item of items) {
      const key = JSON.stringify(item);
      if (this.items.has(key)) continue;
      if (this.items.size < MAX_ITEMS) this.items.set(key, item);
      else this.full = `Only the first ${MAX_ITEMS} items are read.`;
    }
    return this.items.size > before;
  }

  /** Whether there may be more to see. */
  async #scroll(delta_y: number): Promise<boolean> {
    const moved = await attempt(() => this.#page.call('viewport.scroll', { delta_y, ref: this.#scroller }));
    if (!moved.ok && moved.failure.code === 'target_not_scrollable') return false;
    // The box has drawn other items since the last look, and the next look names it anew.
    if (!moved.ok && moved.failure.code === 'target_changed') return true;
    return dig(unwrap(moved), 'moved') === true;
  }
}

async function isOffered(page: SitePage, next: JsonObject): Promise<boolean> {
  const wait = { locator: { taught: next }, state: 'attached', timeout_ms: NEXT_WAIT_MS };
  const offered = await attempt(() => page.call('locator.wait_for', wait));
  return offered.ok || offered.failure.code !== 'timeout';
}

/** Reads page after page. Says why, if the list may have more than was read. */
async function readPages(
  page: SitePage,
  reading: Reading,
  { scroll_by, next, max_pages }: Listing,
): Promise<{ pages: number; incomplete?: string }> {
  const read = (): Promise<void> => patiently(TARGET_FAULTS, page.signal, () => reading.readPage(scroll_by));
  await read();
  for (let pages = 1; ; pages++) {
    if (reading.full || !next) return { pages, incomplete: reading.full };
    if (!(await isOffered(page, next))) {
      const never = 'The next-page button is missing or disabled, so only one page was read.';
      return { pages, incomplete: pages === 1 ? never : undefined };
    }
    if (pages === max_pages) return { pages, incomplete: `Only the first ${max_pages} pages are read.` };
    if (page.endsAtPageLoad && /^[^#]/.test(textOf(dig(next, 'attributes', 'href')) ?? ''))
      return { pages, incomplete: 'Further pages need the Sidelong extension.' };
    const turned = await attempt(() => callOnTarget(page, 'pointer.click', {}, next).then(read));
    if (turned.ok) continue;
    if (!TARGET_FAULTS.test(turned.failure.code)) unwrap(turned);
    return { pages, incomplete: `Page ${pages + 1} gave nothing new. ${turned.failure.message}` };
  }
}

/** Reads a list across scrolling and pages. All items go to the table and the site's memory, the first to the caller. */
export async function collect(
  page: SitePage,
  action: string,
  args: JsonObject,
  listing: Listing,
): Promise<JsonObject> {
  const reading = new Reading(page, { ...args, taught: listing.shape });
  const { pages, incomplete } = await readPages(page, reading, listing);
  const items = [...reading.items.values()];
  const kept = await page.call('teach.keep', { action, items, incomplete });
  return { item_count: items.length, pages, incomplete, kept, items: fitting(items, RESULT_BYTES) };
}
