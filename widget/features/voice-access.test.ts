import { expect, test, vi } from 'vitest';
import { sleep } from '../../lib/base/async.ts';
import { attempt } from '../../lib/base/failure.ts';
import { fakeClock } from '../../tests/support/clock.ts';
import { voiceAccess } from './voice-access.ts';

test.each([
  [19_999, { value: { value: 'secret' } }],
  [20_001, { failure: { code: 'voice_unreachable' } }],
])('the voice endpoint has 20 s to answer: %i ms', async (ms, expected) => {
  fakeClock();
  const fetch = (_, { signal }) => sleep(ms, signal).then(() => Response.json({ value: 'secret' }));
  const { clientSecret } = voiceAccess({}, { voiceEndpoint: '/voice', fetch });
  const outcome = attempt(() => clientSecret(new AbortController().signal));
  await vi.advanceTimersByTimeAsync(ms);
  expect(await outcome).toMatchObject(expected);
});
