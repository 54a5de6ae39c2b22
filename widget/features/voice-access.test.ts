import { expect, onTestFinished, test, vi } from 'vitest';
import { sleep } from '../../lib/base/async.ts';
import { attempt } from '../../lib/base/failure.ts';
import { listen } from '../../tests/servers/listen.ts';
import { fakeClock } from '../../tests/support/clock.ts';
import { SITE, startHandler } from '../../tests/support/gateway.ts';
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

test('each call gets its secret from the gateway with a pass of its own', async () => {
  const provider = await listen((_, response) =>
    response.setHeader('content-type', 'application/json').end('{"value":"ek_1"}'),
  );
  onTestFinished(provider.close);
  const { call } = await startHandler({ upstream: provider.origin, voiceModel: 'v', proofOfWork: 4 });
  const fetch = (path, { headers }) => call(null, { path, headers: { ...headers, origin: SITE } });
  const { clientSecret } = voiceAccess({}, { voiceEndpoint: '/realtime/client_secrets', fetch });
  for (let calls = 0; calls < 2; calls++)
    expect((await clientSecret(new AbortController().signal)).value).toBe('ek_1');
});
