import { attempt, SidelongError, unwrap } from '../../common/failure.ts';
import { dig, fitting, isObject, type JsonObject, listOf } from '../../common/json.ts';
import type { SitePage } from '../site-page.ts';
import type { Listing } from './additions.ts';
import { callOnTarget, patiently } from './patience.ts';

const MAX_ITEMS = 5000;
const MAX_SCROLLS = 400;
/** At the end of a list, this many looks give it the time to load more. */
const LOOKS_AT_END = 3;
const NEXT_WAIT_MS = 1500;
const TOP = -1e9;
const RESULT_BYTES = 12_000;

/** Reads a list across scrolling and pages. All items go to the table and the site's memory, the first to the caller. */
export async function collect(
  page: SitePage,
  action: string,
  args: JsonObject,
  { scroller, scroll_by, next, max_pages }: Listing,
): Promise<JsonObject> {
  const seen = new Map<string, JsonObject>();
  let scrolls = 0;
  const full = (): boolean => seen.size >= MAX_ITEMS || scrolls >= MAX_SCROLLS;

  /** Whether anything new is in view. */
  async function look(): Promise<boolean> {
    const before = seen.size;
    const items = listOf(dig(await page.call('browser.extract_elements', args), 'items'));
    for (const item of items.filter(isObject)) seen.set(JSON.stringify(item), item);
    return seen.size > before;
  }

  async function scroll(delta_y: number): Promise<boolean> {
    scrolls++;
    const scope = scroller ? { selector: scroller } : undefined;
    const moved = await attempt(() => page.call('viewport.scroll', { delta_y, scope }));
    if (!moved.ok && moved.failure.code === 'target_not_scrollable') return false;
    return dig(unwrap(moved), 'moved') === true;
  }

  /** Fails if the page has nothing new, as it does while the one before still shows. */
  async function readPage(): Promise<void> {
    const before = seen.size;
    await scroll(TOP);
    for (let idle = 0; idle < LOOKS_AT_END && !full(); ) {
      const found = await look();
      idle = (await scroll(scroll_by)) || found ? 0 : idle + 1;
    }
    if (seen.size === before) throw new SidelongError('list_empty', 'The page shows no items of this list.');
  }

  async function turnPage(): Promise<boolean> {
    const wait = { locator: { taught: next }, state: 'attached', timeout_ms: NEXT_WAIT_MS };
    const offered = next && (await attempt(() => page.call('locator.wait_for', wait)));
    if (!next || !offered || (!offered.ok && offered.failure.code === 'timeout')) return false;
    await callOnTarget(page, 'pointer.click', {}, next);
    return true;
  }

  let pages = 0;
  let more = true;
  while (more && pages < max_pages && !full()) {
    const read = await attempt(() => patiently(/^list_empty$/, page.signal, readPage));
    if (!read.ok && read.failure.code === 'list_empty' && pages) more = false;
    else {
      unwrap(read);
      more = ++pages === max_pages || full() ? Boolean(next) || full() : await turnPage();
    }
  }
  const items = [...seen.values()];
  const kept = await page.call('teach.keep', { action, items });
  return { item_count: items.length, pages, complete: !more, kept, items: fitting(items, RESULT_BYTES) };
}
