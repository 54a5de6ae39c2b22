import { once } from 'node:events';
import { Agent, request } from 'node:http';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../tests/servers/listen.ts';
import { serve } from '../../tests/servers/model-client.ts';
import { gate } from '../../tests/support/chat.ts';
import { passFrom, QUESTION, SITE, startGateway } from '../../tests/support/gateway.ts';
import { run } from '../run.ts';
import { networkOf, visitorAt } from './serve.ts';

async function start(options = {}, visitorHeader = undefined) {
  const model = await serve();
  const { origin, port } = await startGateway(
    { upstream: model.baseUrl, origins: [SITE], models: ['small'], proofOfWork: 0, ...options },
    visitorHeader,
  );
  const ask = ({ signal, ...headers } = {}) =>
    fetch(`${origin}/v1/chat/completions`, {
      method: 'POST',
      headers: { origin: SITE, ...headers },
      body: JSON.stringify(QUESTION),
      signal,
    });
  return { model, ask, origin, port };
}

test('an answer streams through before it ends, and a visitor who leaves cancels it', async () => {
  const { model, ask } = await start();
  model.reply({ text: 'Half', hold: gate().hold });
  let received = '';
  for await (const chunk of (await ask()).body) {
    received += Buffer.from(chunk);
    if (received.includes('Half')) break;
  }
  expect(received).toContain('Half');
  await expect.poll(() => model.aborted).toBe(1);
});

test('so does one who leaves before the first byte', async () => {
  const { model, ask } = await start();
  const leaving = new AbortController();
  model.reply(() => {
    leaving.abort();
    return gate().hold;
  });
  await expect(ask({ signal: leaving.signal })).rejects.toThrow();
  await expect.poll(() => model.aborted).toBe(1);
});

test('a visitor cannot escape the limit by naming another address', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const statuses = async ({ ask }, ...claims) => {
    const found = [];
    for (const claim of claims) found.push((await ask({ 'x-forwarded-for': claim })).status);
    return found;
  };
  const limit = { rateLimit: { requests: 1 } };
  expect(await statuses(await start(limit), 'a', 'b')).toEqual([200, 429]);
  expect(await statuses(await start(limit, 'x-forwarded-for'), 'x, a', 'y, a', 'x, b')).toEqual([
    200, 429, 200,
  ]);
});

test('behind a proxy, and with no flag, one visitor does not use up another’s limit', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => void vi.useRealTimers());
  const { ask, origin } = await start({ proofOfWork: 4, rateLimit: { requests: 1 } });
  const [ada, ben] = await Promise.all(
    ['ada', 'ben'].map((name) => passFrom(fetch(`${origin}/v1/models`), name)),
  );
  const statuses = [];
  for (const headers of [ada, { ...ada, 'x-forwarded-for': '192.0.2.9' }, ben])
    statuses.push((await ask(headers)).status);
  expect(statuses).toEqual([200, 429, 200]);
});

test('a public address is a visitor’s, and a private one a proxy’s', () => {
  const proxies = [
    '127.0.0.1',
    '::1',
    '::ffff:127.0.0.1',
    '10.1.2.3',
    '::ffff:172.17.0.1',
    '192.168.1.1',
    'fd00::1',
  ];
  expect(proxies.filter((peer) => visitorAt(peer))).toEqual([]);
  expect(['192.0.2.1', '2001:db8::1'].map((peer) => visitorAt(peer))).toEqual(['192.0.2.1', '8193:3512:0:0']);
});

test.each([
  ['too large', 413, 3e6, {}],
  ['too large, with no declared length', 413, 3e6, { 'transfer-encoding': 'chunked' }],
  ['far too large', 413, 9e6, {}],
  ['from another origin', 403, 1.9e6, { origin: 'https://other.example' }],
])('after a request that is %s, its connection carries the next', async (_, status, bytes, headers) => {
  const { port } = await start();
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  onTestFinished(() => agent.destroy());
  async function post(size, more) {
    const sent = request({
      host: '127.0.0.1',
      port,
      path: '/v1/chat/completions',
      method: 'POST',
      agent,
      headers: { origin: SITE, ...more },
    });
    const [response] = await once(sent.end(JSON.stringify(QUESTION).padEnd(size)), 'response');
    await once(response.resume(), 'end');
    return [response.statusCode, sent.socket];
  }
  const [[refused, first], [answered, second]] = [await post(bytes, headers), await post(0)];
  expect([refused, answered, first === second]).toEqual([status, 200, true]);
});

test('an IPv6 visitor is its /64', () => {
  expect(networkOf('2001:db8::1')).toBe(networkOf('2001:0db8:0:0:ffff::2'));
  expect(networkOf('2001:db8::1')).not.toBe(networkOf('2001:db8:0:1::1'));
  expect(networkOf('::ffff:192.0.2.1')).not.toBe(networkOf('::ffff:192.0.2.2'));
});

test('however an IPv6 address is written, it is the same visitor', () =>
  fc.assert(
    fc.property(
      fc.array(fc.oneof(fc.constant(0), fc.nat(0xffff)), { minLength: 8, maxLength: 8 }),
      (groups) => {
        const long = groups.map((group) => group.toString(16).toUpperCase().padStart(4, '0')).join(':');
        expect(networkOf(new URL(`http://[${long}]:81`).host)).toBe(networkOf(long));
      },
    ),
    { seed: 6 },
  ));

test('a port that a proxy adds makes no new visitor', () => {
  expect(networkOf('192.0.2.1:50001')).toBe(networkOf('192.0.2.1'));
  expect(networkOf('[2001:db8::1]:50001')).toBe(networkOf('2001:db8::2'));
  expect(networkOf('[2001:db8::1]')).toBe(networkOf('2001:db8::2'));
});

test('wrong flags and a busy port are explained in a line', async () => {
  const busy = await listen(() => {});
  onTestFinished(busy.close);
  const valid = ['--origin', SITE, '--model', 'm', '--upstream', busy.origin];
  for (const [args, code, cause] of [
    [[], 2, 'at least one --origin'],
    [[...valid, '--rate', 'many'], 2, '--rate takes a whole number'],
    [[...valid, '--daily-budget', '2,50'], 2, '--daily-budget takes dollars'],
    [[...valid, '--price', '3'], 2, '--price takes the prices of input and output'],
    [[...valid, '--api', 'messages'], 2, '--api takes chat or responses'],
    [[...valid, '--origin', 'shop.example'], 2, 'expected an origin'],
    [[...valid, '--port', `${busy.port}`], 1, `Another program uses port ${busy.port}`],
  ]) {
    const error = vi.fn();
    expect(await run(['gateway', ...args], { error })).toBe(code);
    expect(error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(cause));
  }
});
