import { expect, onTestFinished, test, vi } from 'vitest';
import { parseArgs } from '../primitives/catalog.ts';
import { pressGated } from './key-gate.ts';

/** A page that announces these words, one for each press. */
async function along(words: string[], args: object) {
  let presses = 0;
  const result = await pressGated(parseArgs('keyboard.press_gated', { key: 'ArrowRight', ...args }), {
    signal: new AbortController().signal,
    press: async () => void presses++,
    readEvents: async (since = presses) => ({
      announcements: words.slice(since, presses).map((text) => ({ text })),
      next_since: presses,
      focus: '',
    }),
  });
  return { ...result, presses };
}

test.each([
  [
    { stop: 'count', count: 0 },
    { ok: true, stop: 'count', presses: 0 },
  ],
  [
    { stop: 'count', count: 9, max_presses: 2 },
    { stop: 'partial', steps_done: 2, presses: 2 },
  ],
  [
    { stop: 'until', expect: '^tw' },
    { ok: true, stop: 'until', steps_done: 2, final_a11y: 'two', presses: 2 },
  ],
  [
    { stop: 'until', expect: 'o', polarity: 'no_match' },
    { stop: 'until', steps_done: 3 },
  ],
  [
    { stop: 'until', expect: 'nine', max_presses: 3 },
    { stop: 'partial', reason: 'max_presses', presses: 3 },
  ],
  [
    { stop: 'path', expect: ['one', 'x'], polarity: ['match', 'no_match'] },
    { ok: true, stop: 'path', steps_done: 2 },
  ],
  [
    { stop: 'path', expect: ['one', 'six', 'three'] },
    { ok: false, halted: true, steps_done: 1, expected: 'six', actual: 'two', presses: 2 },
  ],
  [
    { stop: 'path', expect: ['x', 'x', 'x', 'x'], polarity: 'no_match' },
    { halted: true, steps_done: 3, actual: '' },
  ],
])('%j', async (args, result) => {
  expect(await along(['one', 'two', 'three'], args)).toMatchObject(result);
});

test.each([
  [{ stop: 'count' }, 'needs a count'],
  [{ stop: 'until', expect: ['a', 'b'] }, 'one pattern'],
  [{ stop: 'path', expect: [] }, 'for each press'],
  [{ stop: 'until', expect: '(' }, 'not a regular expression'],
  [{ stop: 'until', expect: '(a+)+$' }, 'takes too long'],
])('%j is refused', async (args, cause) => {
  await expect(along([`${'a'.repeat(60)}!`], args)).rejects.toThrow(cause);
});

test.each([
  [400, 'until'],
  [401, 'partial'],
])('a press that is announced after %d ms ends with %s', async (ms, stop) => {
  vi.useFakeTimers({ now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  const result = pressGated(
    parseArgs('keyboard.press_gated', { key: 'a', stop: 'until', expect: 'one', max_presses: 1 }),
    {
      press: async () => undefined,
      readEvents: async () => ({
        announcements: Date.now() >= ms ? [{ text: 'one' }] : [],
        next_since: 0,
        focus: '',
      }),
    },
  );
  await vi.runAllTimersAsync();
  expect(await result).toMatchObject({ stop });
});
