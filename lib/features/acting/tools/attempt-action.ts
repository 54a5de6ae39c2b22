import { sleep } from '../../../base/async.ts';
import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { FramePath } from '../../../page/frames.ts';
import { shift } from '../primitives/coordinates.ts';
import { type Happenings, happeningsSchema, type PrimitiveCall, type Value } from '../primitives/protocol.ts';
import type { Driver } from './driver.ts';
import { route } from './route.ts';
import { NO_ANSWER, unlessStuck } from './stuck.ts';

const MAX_PAGE_LOADS = 3;
const UNLOAD_MS = 15_000;
/** These take no time of their own, so a page that does not answer is stuck. */
const INSTANT = /^(?:pointer\.(?:double_)?click|keyboard\.press|select\.choose)$/;

export interface Attempt {
  driver: Driver;
  tab: Tab;
  /** The frame that holds the target. */
  path: FramePath;
  call: PrimitiveCall;
  /** It waits for the page to come to rest. */
  lingers: boolean;
  signal: AbortSignal;
}

async function perform({ driver, tab, call, signal }: Attempt): Promise<Value> {
  try {
    const { done, frameOrigin, offset } = await route(driver, tab, call, async (page, each) => {
      const running = page.run(each, signal);
      return INSTANT.test(call.name) ? unwrap(await unlessStuck(() => running, signal)) : running;
    });
    const at = frameOrigin ? await attempt(offset) : undefined;
    return at?.ok ? Object(shift(done, at.value)) : done;
  } catch (error) {
    if (!(error instanceof SidelongError) || error.code !== 'page_navigated') throw error;
    throw new SidelongError(
      error.code,
      'The page navigated, so this may or may not have happened. Look first.',
    );
  }
}

/** Waits until the tab is at rest, through any page loads. Gives what the first document saw happen. */
export async function comeToRest(
  driver: Driver,
  tab: Tab,
  path: FramePath,
  signal: AbortSignal,
): Promise<Happenings | undefined> {
  let first: Happenings | undefined;
  for (let loads = 0; loads <= MAX_PAGE_LOADS; loads++) {
    const settle = async (): Promise<Happenings> =>
      (await driver.primitives(tab, loads ? [] : path)).settle(signal);
    const rest = await unlessStuck(settle, signal);
    if (rest.ok && !loads) first = rest.value;
    if (rest.ok ? !rest.value.leaving : loads > 0 && rest.failure.code !== 'page_navigated') break;
    if (!rest.ok && rest.failure.code === NO_ANSWER.code) break;
    // A widget goes with its page, and the next page's takes over. Only a download leaves it here.
    if (!driver.browser) return sleep(UNLOAD_MS, signal).then(() => first);
    await attempt(() => driver.browser?.settled(tab, signal));
  }
  return first;
}

/** Runs the action once, with the page's dialogs answered from `call.watch`, and any others cancelled. */
export async function attemptAction(given: Attempt): Promise<{ value: Value; happened?: Happenings }> {
  const { driver, tab, path, call, signal } = given;
  if (call.watch) await attempt(() => driver.hookPage?.(tab, path));
  const { happened: soFar, ...value } = await perform(given);
  const atRest = call.watch?.lingers ? await comeToRest(driver, tab, path, signal) : undefined;
  const early = happeningsSchema.safeParse(soFar).data;
  return { value, happened: atRest && atRest.load === early?.load ? atRest : early };
}
