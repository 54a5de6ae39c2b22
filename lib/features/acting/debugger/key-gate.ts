import * as z from 'zod/mini';
import { sleep } from '../../../base/async.ts';
import { boundedMatcher } from '../../../base/regex-cost.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';

const POLL_MS = 40;
const MAX_POLLS = 10;
const MATCH_MS = 500;

const eventsSchema = z.object({
  announcements: z.array(z.object({ text: z.string() })),
  next_since: z.number(),
  focus: z.string(),
});

export interface GatedKey {
  /** `index` counts the earlier presses. */
  press(index: number): Promise<void>;
  /** Answers as `a11y.events.read` does. */
  readEvents(since?: number): Promise<Value>;
  signal: AbortSignal;
}

/** What the live regions say to one press, or else the name of what has the focus after it. */
async function pressAndListen({ press, readEvents, signal }: GatedKey, index: number): Promise<string> {
  const before = eventsSchema.parse(await readEvents());
  await press(index);
  for (let polls = 1; ; polls++) {
    await sleep(POLL_MS, signal);
    const { announcements, focus } = eventsSchema.parse(await readEvents(before.next_since));
    if (announcements.length) return announcements.map(({ text }) => text).join(' ');
    if (focus !== before.focus || polls === MAX_POLLS) return focus;
  }
}

/** Silence passes no gate, not even one that asks for no match. */
function passes(said: string, source: string, polarity = 'match'): boolean {
  const pattern = new RegExp(source);
  boundedMatcher(pattern)(said, 0, Date.now() + MATCH_MS);
  return said !== '' && pattern.test(said) === (polarity === 'match');
}

/** Presses a key `count` times, `until` the page says what is expected, or along a `path` of expectations. */
export async function pressGated(args: Args<'keyboard.press_gated'>, key: GatedKey): Promise<Value> {
  const { stop, count = 0, expect = [], polarity = [], max_presses } = args;
  const wanted = { count: Math.floor(count), until: Number.POSITIVE_INFINITY, path: expect.length }[stop];
  const presses = Math.min(wanted, max_presses);
  let said: string | undefined;
  for (let index = 0; index < presses; index++) {
    if (stop === 'count') {
      await key.press(index);
      continue;
    }
    said = await pressAndListen(key, index);
    const step = stop === 'path' ? index : 0;
    const expected = expect[step] ?? '';
    const passed = passes(said, expected, polarity[step] ?? polarity.at(-1));
    if (stop === 'until' && passed) return { ok: true, stop, steps_done: index + 1, final_a11y: said };
    if (stop === 'path' && !passed)
      return { ok: false, stop, halted: true, steps_done: index, expected, actual: said };
  }
  const ending = presses < wanted ? { stop: 'partial', reason: 'max_presses' } : { stop };
  return { ok: true, ...ending, steps_done: presses, final_a11y: said };
}
