import { expect, test, vi } from 'vitest';
import { fakeClock } from '../../../../tests/support/clock.ts';
import { Outbox } from './outbox.ts';

const word = { exchangeId: 'a', type: 'heard', text: 'Hello' };

test.each([
  [119, [word], 0],
  [120, [], 1],
])('a sync gets 120 tries in 30 s, of which %i fail', async (failures, kept, ends) => {
  const pass = fakeClock();
  const stored = [];
  const sync = vi.fn(async ({ updates }) => {
    if (sync.mock.calls.length <= failures) throw new Error('The message channel closed.');
    stored.push(...updates);
  });
  const abandoned = vi.fn();
  const outbox = new Outbox({ sync }, abandoned);
  outbox.put(word);
  void outbox.flush();
  await pass(29_749);
  expect([sync.mock.calls.length, abandoned.mock.calls.length]).toEqual([119, 0]);
  await pass(1);
  expect([stored, abandoned.mock.calls.length]).toEqual([kept, ends]);
  await pass(60_000);
  expect(sync).toHaveBeenCalledTimes(120);
});
