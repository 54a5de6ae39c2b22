import { sleep } from '../../../base/async.ts';
import { attempt } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import { output, type PlannedCall, type Run, type ToolOutput } from '../../../tools/tool.ts';
import type { ObservingName } from '../primitives/catalog.ts';
import { shift } from '../primitives/coordinates.ts';
import type { Value } from '../primitives/protocol.ts';
import type { Driver } from './driver.ts';
import { look, outlineText, reader } from './look.ts';
import { memoryOf, shownWhole } from './memory.ts';

async function snapshot(driver: Driver, tab: Tab, run: Run, args: Value): Promise<ToolOutput> {
  const now = await look(driver, tab, run, args);
  const { url, title, outline, left_out, frameOrigins } = now;
  // What was asked for by name stays with the model.
  const memory = args.ref || args.query ? undefined : memoryOf(run);
  if (memory) memory.shown = shownWhole(now);
  const state = memory && { whole: true, gist: url };
  return output({ url, title, outline, left_out }, { content: outlineText(now), frameOrigins, state });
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
      if (name === 'page.snapshot') return snapshot(driver, tab, run, args);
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
