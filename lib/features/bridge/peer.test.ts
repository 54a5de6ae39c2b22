import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { sleep } from '../../base/async.ts';
import { callMessageSchema } from '../../base/call-schema.ts';
import { toBytes, toContent } from '../workspace/files/storage.ts';
import { pairingHandlers, pairWithBridge, randomHex } from './pairing.ts';
import { Peer } from './peer.ts';
import { METHODS, PROTOCOL_VERSION } from './protocol.ts';

const SEEDED = { seed: 17345, numRuns: 200 };
const PAIRING = { token: 'one-token-of-enough-length', port: 4000 };

function line() {
  const wire: string[] = [];
  const end = (other: () => Peer) =>
    new Peer({
      send: (text) => {
        wire.push(text);
        queueMicrotask(() => other().receive(text));
      },
      close: () => other().close(),
    });
  const extension: Peer = end(() => bridge);
  const bridge: Peer = end(() => extension);
  return { extension, bridge, wire };
}

const hex = fc.stringMatching(/^[0-9a-f]{64}$/);
const request = fc.record({
  type: fc.constant('request'),
  id: fc.nat(5),
  method: fc.oneof(fc.constantFrom(...Object.keys(METHODS), 'constructor', '__proto__'), fc.string()),
  params: fc.oneof(
    fc.jsonValue(),
    fc.record({ version: fc.constant(PROTOCOL_VERSION), nonce: hex, proof: hex }),
  ),
});
const other = fc.record({
  type: fc.constantFrom('result', 'failure', 'cancel'),
  id: fc.nat(5),
  value: fc.jsonValue(),
});
const frame = fc.oneof(
  { arbitrary: request.map((each) => JSON.stringify(each)), weight: 12 },
  other.map((each) => JSON.stringify(each)),
  fc.oneof(fc.json(), fc.string(), fc.uint8Array()),
);

test('without the token no frames pair, and each request gets one answer or the line ends', async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(frame, { maxLength: 8 }), async (frames) => {
      const sent = [];
      const proven = vi.fn();
      const peer = new Peer({
        send: (text) => sent.push(callMessageSchema.parse(JSON.parse(text))),
        close: () => {},
      });
      peer.handlers = pairingHandlers(PAIRING, 'session', proven);
      let requests = 0;
      for (const each of frames) {
        peer.receive(each);
        if (!peer.closed.aborted && JSON.parse(each).type === 'request') requests++;
        await vi.waitFor(() => expect(sent).toHaveLength(requests), { interval: 1, timeout: 10_000 });
      }
      expect(proven).not.toHaveBeenCalled();
      for (const { type, value } of sent) if (type === 'result') expect(value).toHaveProperty('nonce');
    }),
    SEEDED,
  );
});

test('answers find their requests in any order, with any bytes intact', async () => {
  await fc.assert(
    fc.asyncProperty(
      fc.array(fc.uint8Array(), { maxLength: 6 }),
      fc.scheduler(),
      async (files, scheduler) => {
        const { extension, bridge } = line();
        bridge.handlers = {
          'folder.read': (path) => scheduler.schedule(Promise.resolve(toContent(files[path]))),
        };
        const reads = Promise.all(files.map((_, index) => extension.request('folder.read', String(index))));
        expect((await scheduler.waitFor(reads)).map(toBytes)).toEqual(files);
      },
    ),
    SEEDED,
  );
});

test('a cancel reaches the handler, and a lost line fails what is left', async () => {
  const { extension, bridge } = line();
  const signals = [];
  extension.handlers = { 'storage.load': (_, signal) => signals.push(signal) && sleep(60_000, signal) };
  const cancel = new AbortController();
  const [first, second] = [cancel.signal, undefined].map((signal) =>
    bridge.request('storage.load', undefined, signal).catch((error) => error),
  );
  cancel.abort();
  await first;
  await expect.poll(() => signals.map(({ aborted }) => aborted)).toEqual([true, false]);
  extension.close();
  expect((await second).code).toBe('connection_lost');
  expect(signals[1].aborted).toBe(true);
});

test('both ends prove the token without sending it', async () => {
  const { extension, bridge, wire } = line();
  const proven = vi.fn();
  bridge.handlers = pairingHandlers(PAIRING, 'session', proven);
  await pairWithBridge(extension, PAIRING, proven);
  expect(proven.mock.calls).toEqual([['session'], []]);
  expect(wire.join()).not.toContain(PAIRING.token);

  const again = line();
  again.bridge.handlers = pairingHandlers(PAIRING, 'session', proven);
  const [begin, , finish] = wire.map((text) => JSON.parse(text).params);
  await again.extension.request('pair.begin', begin);
  await expect(again.extension.request('pair.finish', finish)).rejects.toMatchObject({ code: 'wrong_token' });
});

test.for([{ token: 'another-token-altogether' }, { port: 4001 }])(
  'a bridge with %o gets no proof',
  async (change) => {
    const { extension, bridge, wire } = line();
    const proven = vi.fn();
    bridge.handlers = pairingHandlers({ ...PAIRING, ...change }, 'session', proven);
    await expect(pairWithBridge(extension, PAIRING, proven)).rejects.toMatchObject({ code: 'wrong_token' });
    expect(proven).not.toHaveBeenCalled();
    expect(wire.join()).not.toContain('pair.finish');
  },
);

test("the bridge's own proof is no use sent back", async () => {
  const { extension, bridge } = line();
  bridge.handlers = pairingHandlers(PAIRING, 'session', () => {});
  const { proof } = await extension.request('pair.begin', { version: PROTOCOL_VERSION, nonce: randomHex() });
  await expect(extension.request('pair.finish', { proof })).rejects.toMatchObject({ code: 'wrong_token' });
});
