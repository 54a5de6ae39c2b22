import { sleep } from '../../../base/async.ts';
import { attempt, toFailure } from '../../../base/failure.ts';
import { type JsonObject, listOf } from '../../../base/json.ts';
import type { SitePage } from '../../site-maps/index.ts';

/** How long a taught step waits for the page to become what it expects. */
const PATIENCE_MS = 8000;
const FIRST_PAUSE_MS = 100;
const LONGEST_PAUSE_MS = 1000;

/** Each of these means that nothing was done. */
export const TARGET_FAULTS = /^target_(?:not_found|ambiguous|not_actionable|changed)$/;

/** Repeats `work` while it fails with a matching code, and gives its last failure when patience runs out. */
export async function patiently<T>(
  passing: RegExp,
  signal: AbortSignal,
  work: (leftMs: number) => Promise<T>,
): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 2, LONGEST_PAUSE_MS)) {
    try {
      return await work(Math.max(deadline - Date.now(), 0));
    } catch (error) {
      if (!passing.test(toFailure(error).code) || Date.now() >= deadline) throw error;
      await sleep(pause, signal);
    }
  }
}

/** Calls a primitive on a taught target, once exactly one element is that target. */
export function callOnTarget(
  page: SitePage,
  primitive: string,
  args: JsonObject,
  taught: JsonObject,
): Promise<unknown> {
  const { x: _x, y: _y, ref: _ref, target: _target, ...rest } = args;
  const locator = { taught };
  return patiently(TARGET_FAULTS, page.signal, async (leftMs) => {
    // If the wait runs out, the primitive itself says better what is wrong.
    await attempt(() => page.call('locator.wait_for', { locator, state: 'attached', timeout_ms: leftMs }));
    if (primitive !== 'form.fill') return page.call(primitive, { ...rest, locator });
    return page.call(primitive, { fields: [{ ...Object(listOf(args.fields)[0]), locator }] });
  });
}
