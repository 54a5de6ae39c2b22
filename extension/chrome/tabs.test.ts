import { afterEach, expect, test, vi } from 'vitest';
import { sleep } from '../../lib/base/async.ts';
import { fakeClock } from '../../tests/support/clock.ts';
import { tabWithId } from './tabs.ts';

afterEach(() => vi.unstubAllGlobals());

test.each([
  [1000, 'https://shore.example/'],
  [1001, ''],
])('a blank window has a second to say whose it is: %i ms', async (ms, url) => {
  const pass = fakeClock();
  const result = { origin: 'https://shore.example', href: 'about:blank', title: '' };
  vi.stubGlobal('chrome', {
    tabs: { get: async (id) => ({ id }) },
    scripting: { executeScript: () => sleep(ms).then(() => [{ result }]) },
  });
  const tab = tabWithId(1);
  await pass(ms);
  expect(await tab).toMatchObject({ url });
});
