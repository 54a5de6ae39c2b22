import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import { dig, fitting, isObject, type JsonObject, listOf, textOf } from '../../../base/json.ts';
import type { SitePage } from '../../site-maps/index.ts';
import type { Listing } from '../lesson/additions.ts';
import { callOnTarget, patiently, TARGET_FAULTS } from './patience.ts';

const MAX_ITEMS = 5000;
/** Each takes two of the calls that an action may make. */
const MAX_SCREENS = 400;
/** How long the end of a list is given to load more: if it fits the window, scrolls, is a feed, or says that it loads. */
const [STILL_MS, SCROLLED_MS, FEED_MS, BUSY_MS] = [1000, 3000, 6000, 20_000];
const LOOK_MS = 400;
const NEXT_WAIT_MS = 1500;
const TOP = -1e9;
const RESULT_BYTES = 12_000;

const placeSchema = z.object({ node: z.number(), top: z.number(), left: z.number(), height: z.number() });

type Place = z.infer<typeof placeSchema>;

interface Look {
  items: { item: JsonObject; place?: Place }[];
  busy: boolean;
}

const isSamePlace = (one?: Place, other?: Place): boolean =>
  !one ||
  !other ||
  one.node === other.node ||
  (Math.abs(one.top - other.top) < one.height / 2 && Math.abs(one.left - other.left) < 5);

/** The items of a list so far. Each look overlaps the last, so equal items are told apart by their places. */
class Reading {
  readonly items: JsonObject[] = [];
  /** Why it reads no more. */
  full?: string;
  /** Why some may be missing. */
  gap?: string;
  readonly #page: SitePage;
  readonly #args: JsonObject;
  readonly #seen = new Map<string, (Place | undefined)[]>();
  /** What the top of the latest page showed. */
  #top = '';
  #screens = 1;
  /** A ref to what scrolls the list, unless that is the page. */
  #scroller?: string;

  constructor(page: SitePage, args: JsonObject) {
    this.#page = page;
    this.#args = args;
  }

  /** Fails if the page has nothing new, as it does while the one before still shows. */
  async readPage(scrollBy: number): Promise<void> {
    const before = this.items.length;
    await this.#look();
    const locator = { ref: this.#scroller };
    if (locator.ref) await attempt(() => this.#page.call('locator.element_info', { locator }));
    await this.#scroll(TOP);
    let look = await this.#look();
    const top = JSON.stringify(look.items.slice(0, 5).map(({ item }) => item));
    // With the same top, the page has not turned yet, or has only grown.
    if (look.items.length && top !== this.#top) this.#seen.clear();
    if (look.items.length) this.#top = top;
    let [patienceMs, stirred, atEnd] = [STILL_MS, Date.now(), false];
    for (; !this.full; look = await this.#look()) {
      const found = this.#keep(look);
      const moved = await this.#scroll(scrollBy);
      if (moved && ++this.#screens > MAX_SCREENS)
        this.full = `Only the first ${MAX_SCREENS} screens are read.`;
      if (moved) patienceMs = Math.max(patienceMs, SCROLLED_MS);
      // It has loaded more once, so it is a feed.
      if (found && atEnd) patienceMs = FEED_MS;
      if (moved || found) stirred = Date.now();
      atEnd = !moved;
      if (Date.now() - stirred > (look.busy ? BUSY_MS : patienceMs)) break;
      if (!moved && !found) await sleep(LOOK_MS, this.#page.signal);
    }
    if (look.busy && !this.full) this.gap = 'The list was still loading, so it may have more.';
    if (this.items.length === before && !this.full)
      throw new SidelongError('target_not_found', 'The page shows no items of this list.');
  }

  async #look(): Promise<Look> {
    const result = await this.#page.call('browser.extract_elements', this.#args);
    this.#scroller = textOf(dig(result, 'scroller'));
    if (dig(result, 'truncated')) this.gap = 'One screen held more items than can be read at once.';
    const places = listOf(dig(result, 'places')).map((place) => placeSchema.safeParse(place).data);
    const items = listOf(dig(result, 'items')).filter(isObject);
    return {
      items: items.map((item, at) => ({ item, place: places[at] })),
      busy: dig(result, 'busy') === true,
    };
  }

  /** Whether any was new. */
  #keep({ items }: Look): boolean {
    const before = this.items.length;
    for (const { item, place } of items) {
      const key = JSON.stringify(item);
      const places = this.#seen.get(key) ?? [];
      if (places.some((known) => isSamePlace(known, place))) continue;
      this.#seen.set(key, [...places, place]);
      if (this.items.length < MAX_ITEMS) this.items.push(item);
      else this.full = `Only the first ${MAX_ITEMS} items are read.`;
    }
    return this.items.length > before;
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
  const { pages, incomplete = reading.gap } = await readPages(page, reading, listing);
  const { items } = reading;
  const kept = await page.call('teach.keep', { action, items, incomplete });
  return {
    item_count: items.length,
    pages,
    incomplete,
    ...Object(kept),
    items: fitting(items, RESULT_BYTES),
  };
}
