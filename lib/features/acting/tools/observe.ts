import * as z from 'zod/mini';
import { sleep, untilAborted } from '../../../base/async.ts';
import { attempt, SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import { httpUrl } from '../../../base/url.ts';
import { output, type PlannedCall, type Run, type ToolOutput } from '../../../tools/tool.ts';
import type { ObservingName } from '../primitives/catalog.ts';
import { shift } from '../primitives/coordinates.ts';
import type { PrimitiveCall, Value } from '../primitives/protocol.ts';
import type { Driver } from './driver.ts';
import { type Routed, route } from './route.ts';

const MAX_PAGE_LOADS = 3;
const MAX_FRAMES = 5;
const FRAME_MS = 3000;
const FRAME_CHARS = 3000;
const CHARS_PER_TOKEN = 2;

type Read = (call: PrimitiveCall, signal: AbortSignal) => Promise<Routed<Value>>;

function reader(driver: Driver, tab: Tab): Read {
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

const snapshotSchema = z.object({
  url: z.string(),
  title: z.string(),
  outline: z.string(),
  left_out: z.object({ above: z.number(), below: z.number() }),
  foreign_frames: z.array(z.string()),
});

/** Frames are joined here, so that no page ever sees the outline of another origin. */
async function snapshot(read: Read, args: Value, signal: AbortSignal): Promise<ToolOutput> {
  const frameOrigins: string[] = [];
  let frames = 0;
  async function take(given: Value, within: AbortSignal): Promise<z.infer<typeof snapshotSchema>> {
    const { done, frameOrigin } = await untilAborted(
      read({ name: 'page.snapshot', args: given }, within),
      within,
    );
    const page = snapshotSchema.parse(done);
    if (frameOrigin) frameOrigins.push(frameOrigin);
    const lines = page.outline.split('\n').map(async (line) => {
      const ref = page.foreign_frames.find((each) => line.trimStart().startsWith(`[${each}]`));
      if (!ref) return line;
      if (++frames > MAX_FRAMES) return `${line} (snapshot this ref to see inside)`;
      const soon = AbortSignal.any([within, AbortSignal.timeout(FRAME_MS)]);
      const inner = await attempt(() => take({ ref, query: args.query, max_chars: FRAME_CHARS }, soon));
      if (!inner.ok) return `${line} (cannot be entered)`;
      return `${line}\n${inner.value.outline.replace(/^/gm, ' '.repeat(line.indexOf('[') + 1))}`;
    });
    return { ...page, outline: (await Promise.all(lines)).join('\n') };
  }
  const { url, title, outline, left_out } = await take(args, signal);
  const { above, below } = left_out;
  const rest = above + below ? `\n(${above} more lines above, ${below} below. Scroll, or give a query.)` : '';
  const text = `${title}\n${url}\n${outline || '(Nothing to show.)'}${rest}`;
  return output({ url, title, outline, left_out }, { content: text, frameOrigins });
}

export async function planObservation(
  driver: Driver,
  name: ObservingName,
  given: Value,
  run: Run,
): Promise<PlannedCall> {
  const tab = await run.tab();
  const { signal } = run;
  const read = reader(driver, tab);
  let args = given;
  let scrolls = false;
  if (name === 'locator.element_info' && given.auto_scroll) {
    // A page can see what it is scrolled to, so scrolling takes more leave than reading does.
    const still = { ...given, auto_scroll: false };
    const probe = await attempt(() => read({ name, args: still }, signal));
    scrolls = !probe.ok && probe.failure.code === 'target_not_actionable';
    if (!scrolls) args = still;
  }
  return {
    effect: scrolls
      ? { access: 'observe', tab, summary: 'Scroll to an element of the page' }
      : { access: 'read', tab, summary: 'Read the page' },
    async run(): Promise<ToolOutput> {
      if (name === 'page.snapshot') {
        // The page cuts what is far from the viewport. The executor could only cut the end.
        const max_chars = Math.min(Number(args.max_chars), run.budgetTokens * CHARS_PER_TOKEN);
        return snapshot(read, { ...args, max_chars }, signal);
      }
      let routed = await read({ name, args }, signal);
      if (scrolls && routed.frameOrigin) {
        // The scroll reaches the frame's ancestors, which are other processes, a moment later.
        await sleep(100, signal);
        routed = await read({ name, args }, signal);
      }
      const { done, frameOrigin, offset } = routed;
      return frameOrigin
        ? output(shift(done, await offset()), { frameOrigins: [frameOrigin] })
        : output(done);
    },
  };
}
