import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../tests/servers/listen.ts';
import { startModelServer } from '../../tests/servers/model-server.ts';
import { gate } from '../../tests/support/chat.ts';
import { run } from '../run.ts';
import { networkOf, serveGateway } from './serve.ts';

const SITE = 'https://shop.example';

async function start(options = {}, visitorHeader = undefined) {
  const model = await startModelServer();
  const server = await serveGateway(
    { upstream: model.baseUrl, origins: [SITE], models: ['m'], ...options },
    { host: '127.0.0.1', port: 0, visitorHeader },
  );
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
    return model.close();
  });
  const ask = ({ signal, ...headers } = {}) =>
    fetch(`http://127.0.0.1:${server.address().port}/v1/chat/completions`, {
      method: 'POST',
      headers: { origin: SITE, ...headers },
      body: JSON.stringify({ model: 'm', stream: true, messages: [{ role: 'user', content: 'Hello' }] }),
      signal,
    });
  return { model, ask };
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
    [[...valid, '--origin', 'shop.example'], 2, 'expected an origin'],
    [[...valid, '--port', `${busy.port}`], 1, `Another program uses port ${busy.port}`],
  ]) {
    const error = vi.fn();
    expect(await run(['gateway', ...args], { error })).toBe(code);
    expect(error).toHaveBeenCalledExactlyOnceWith(expect.stringContaining(cause));
  }
});
