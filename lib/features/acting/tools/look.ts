import { sleep, untilAborted } from '../../../base/async.ts';
import { attempt, SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import type { Run } from '../../../tools/tool.ts';
import type { PrimitiveCall, Value } from '../primitives/protocol.ts';
import { type Snapshot, snapshotSchema } from '../primitives/snapshot.ts';
import type { Driver } from './driver.ts';
import { type Routed, route } from './route.ts';

const MAX_PAGE_LOADS = 3;
const MAX_FRAMES = 5;
const FRAME_MS = 3000;
const FRAME_CHARS = 3000;
const OUTLINE_CHARS = 8000;
const WIDE_CHARS = 24_000;
const CHARS_PER_TOKEN = 2;

type Read = (call: PrimitiveCall, signal: AbortSignal) => Promise<Routed<Value>>;

export function reader(driver: Driver, tab: Tab): Read {
  const top = httpUrl(tab.url)?.origin;
  const once: Read = (call, signal) => {
    let hops = 0;
    return route(driver, tab, call, (page, each) =>
      page.run({ ...each, handle: hops++ ? undefined : top }, signal),
    );
  };
  // Reading changes nothing, so one that a page load cut short is simply done again on the new page.
  return async (call, signal) => {
    for (let loads = 0; ; loads++) {
      try {
        return await once(call, signal);
      } catch (error) {
        const cutShort = error instanceof SidelongError && error.code === 'page_navigated';
        if (!cutShort || loads === MAX_PAGE_LOADS) throw error;
        await sleep(100, signal);
      }
    }
  };
}

/** A tab's outline, with those of its frames. */
export interface Look extends Snapshot {
  frameOrigins: string[];
}

/** Frames are joined here, so that no page ever sees the outline of another origin. */
export async function look(driver: Driver, tab: Tab, run: Run, args: Value = {}): Promise<Look> {
  const read = reader(driver, tab);
  const frameOrigins: string[] = [];
  let frames = 0;
  async function inside(ref: string, within: AbortSignal): Promise<string> {
    if (++frames > MAX_FRAMES) return ' (snapshot this ref to see inside)';
    const soon = AbortSignal.any([within, AbortSignal.timeout(FRAME_MS)]);
    const inner = await attempt(() => take({ ref, query: args.query, max_chars: FRAME_CHARS }, soon));
    return inner.ok ? `\n${inner.value.outline}` : ' (cannot be entered)';
  }
  async function take(given: Value, within: AbortSignal): Promise<Snapshot> {
    const { done, frameOrigin } = await untilAborted(
      read({ name: 'page.snapshot', args: given }, within),
      within,
    );
    const page = snapshotSchema.parse(done);
    if (frameOrigin) frameOrigins.push(frameOrigin);
    const inner = await Promise.all(page.foreign_frames.map((ref) => inside(ref, within)));
    const joined = (outline: string): string =>
      outline.replace(/^( *)\[(.+?)\].*/gm, (line, indent: string, ref: string) => {
        const more = inner[page.foreign_frames.indexOf(ref)] ?? '';
        return line + more.replaceAll('\n', `\n${indent} `);
      });
    return { ...page, outline: joined(page.outline), wide: joined(page.wide) };
  }
  // The page cuts what is far from the viewport. The executor could only cut the end.
  const max_chars = Math.min(Number(args.max_chars ?? OUTLINE_CHARS), run.budgetTokens * CHARS_PER_TOKEN);
  const wide_chars = args.ref || args.query ? 0 : WIDE_CHARS;
  return { ...(await take({ ...args, max_chars, wide_chars }, run.signal)), frameOrigins };
}

export const COVERED = '(A dialog or menu covers the rest of the page.)';

/** As the model reads it. */
export function outlineText({
  title,
  url,
  outline,
  left_out: { above, below },
  covered,
  goes_on,
}: Look): string {
  const rest =
    above + below
      ? `(${above} more lines above, ${below} below. Scroll, or give a query.)`
      : goes_on && !covered && '(The page scrolls further down.)';
  return [title, url, outline || '(Nothing to show.)', covered && COVERED, rest].filter(Boolean).join('\n');
}
