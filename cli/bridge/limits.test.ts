// Each limit that docs/reference/bridge.md states for the bridge, at its edge and past it.
import { EventEmitter, once } from 'node:events';
import { expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Bridge } from '../../lib/features/bridge/bridge.ts';
import { CallQueue } from '../../lib/features/bridge/call-queue.ts';
import { disableBridge, enableBridge } from '../../lib/features/bridge/config.ts';
import { assertToken, pairWithBridge } from '../../lib/features/bridge/pairing.ts';
import { Peer } from '../../lib/features/bridge/peer.ts';
import { resolveCall } from '../../lib/features/bridge/resolve.ts';
import { Workspace } from '../../lib/features/workspace/files/workspace.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { TurnRecord } from '../../lib/tools/turn-record.ts';
import { diskFolder, freePort, TOKEN } from '../../tests/support/bridge.ts';
import { EXTENSION_ORIGIN, startBridged } from '../../tests/support/bridge-bench.ts';
import { gate } from '../../tests/support/chat.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { AgentEvents } from './agent-events.ts';
import { ExtensionServer } from './extension-server.ts';
import { Replies } from './replies.ts';
import { StorageWatch } from './storage-watch.ts';

const never = new AbortController().signal;

function fakeTime() {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'Date'] });
  onTestFinished(() => void vi.useRealTimers());
}

/** Resolves to what `work` came to, which must be at `ms` and no sooner. */
async function endsAt(ms: number, work: Promise<unknown>) {
  const ended = vi.fn();
  work.then(ended, ended);
  await vi.advanceTimersByTimeAsync(ms - 1);
  expect(ended).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(ended).toHaveBeenCalled();
  return ended.mock.calls[0][0];
}

const startQueue = () =>
  new CallQueue({ changed: async () => {}, sessionStore: createMemoryStore() }, 'session', () => {});

async function listening() {
  const pairing = { token: TOKEN, port: await freePort() };
  const server = new ExtensionServer(pairing, { 'agent.event': async () => {} });
  await server.listen();
  onTestFinished(() => server.close());
  async function dial(options = {}) {
    const socket = new WebSocket(server.url, { origin: EXTENSION_ORIGIN, ...options });
    await once(socket, 'open');
    const peer = new Peer(socket);
    socket.on('message', (data) => peer.receive(String(data)));
    socket.on('error', () => {});
    /** Sends a request of that many bytes, and tells whether it was answered or the line was closed. */
    function send(bytes: number) {
      socket.send('{"type":"request","id":0,"method":"none"}'.padEnd(bytes));
      return new Promise((resolve) => {
        for (const event of ['message', 'close']) socket.once(event, () => resolve(event));
      });
    }
    return { socket, send, pair: () => pairWithBridge(peer, pairing, () => {}) };
  }
  return { server, dial };
}

test('a token has from 16 to 1,000 characters', () => {
  for (const length of [16, 1000]) expect(() => assertToken('x'.repeat(length))).not.toThrow();
  for (const length of [15, 1001])
    expect(() => assertToken('x'.repeat(length))).toThrow('16 to 1000 characters');
});

test('a call waits for a browser until 45 s after the bridge starts, and later for 10 s', async () => {
  fakeTime();
  const server = new ExtensionServer({ token: TOKEN, port: 1 }, {});
  for (const ms of [45_000, 10_000])
    expect(await endsAt(ms, server.connected(never))).toMatchObject({ code: 'extension_not_connected' });
});

test('a socket has 10 s to pair', async () => {
  const { dial } = await listening();
  fakeTime();
  const { socket, send } = await dial();
  vi.advanceTimersByTime(9999);
  expect(await send(0)).toBe('message');
  vi.advanceTimersByTime(1);
  await once(socket, 'close');
});

test.for([
  ['before', 1000],
  ['after', 64 * 2 ** 20],
])('%s pairing, a message may have %i bytes', { timeout: 120_000 }, async ([when, limit]) => {
  const { send, pair } = await (await listening()).dial();
  if (when === 'after') await pair();
  expect([await send(limit), await send(limit + 1)]).toEqual(['message', 'close']);
});

test('32 calls may wait, and all of them run', async () => {
  const queue = startQueue();
  onTestFinished(() => queue.stop());
  const { hold, release } = gate();
  const call = () => queue.run('page.read', never, () => hold.then(() => 'ran'));
  const calls = Array.from({ length: 32 }, call);
  await expect(call()).rejects.toMatchObject({ code: 'queue_full' });
  release();
  expect(await Promise.all(calls)).toEqual(Array(32).fill('ran'));
});

test('a turn ends after a minute with no call', async () => {
  fakeTime();
  const queue = startQueue();
  const { signal } = await queue.run('page.read', never, async (callerIn) => callerIn());
  await endsAt(60_000, once(signal, 'abort'));
});

test('a result past 50,000 bytes goes to a file, with 1,000 characters as its preview', async () => {
  const replies = new Replies();
  onTestFinished(() => replies.close());
  const reply = async (output: string) => (await replies.toReply({ output }, [])).content[0].text;
  const room = 50_000 - (await reply('')).length;
  expect(await reply('x'.repeat(room))).toHaveLength(50_000);
  const { payload_bytes, preview } = JSON.parse(await reply('x'.repeat(room + 1)));
  expect([payload_bytes, preview.length]).toEqual([50_001, 1000]);
});

test('the latest 1,000 events are kept, and a wait lasts 25 s unless it is told up to 300 s', async () => {
  fakeTime();
  const events = new AgentEvents();
  const first = async () => (await events.wait({ cursor: 0 }, never)).events[0].seq;
  for (let count = 0; count < 1000; count++) events.add({ kind: 'tool', payload: {} });
  expect(await first()).toBe(1);
  events.add({ kind: 'tool', payload: {} });
  expect(await first()).toBe(2);
  expect(await endsAt(25_000, events.wait({}, never))).toMatchObject({ idle: true });
  expect(await endsAt(300_000, events.wait({ timeout_ms: 300_000 }, never))).toMatchObject({ idle: true });
  await expect(events.wait({ timeout_ms: 300_001 }, never)).rejects.toThrow('above the limit of 300000');
});

const nested = (depth: number) => JSON.parse(`${'{"a":'.repeat(depth)}1${'}'.repeat(depth)}`);

test.for([
  ['bridge.payloads.configure', 10_000_000, (inline_limit_bytes) => ({ inline_limit_bytes })],
  ['actions.site', 600_000, (timeout_ms) => ({ mode: 'list', timeout_ms })],
  ['page.read', 100, nested],
])('the arguments of %s may reach %i', async ([name, limit, argumentsOf]) => {
  const { call } = await startBridged();
  expect((await call(name, argumentsOf(limit))).error).toBeNull();
  expect((await call(name, argumentsOf(limit + 1))).error).toEqual({
    code: 'invalid_input',
    message: expect.stringContaining(String(limit)),
  });
});

test('a browser that answers no ping is dropped after two rounds of 15 s', async () => {
  const { server, dial } = await listening();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval'] });
  onTestFinished(() => void vi.useRealTimers());
  const { socket, send, pair } = await dial({ autoPong: false });
  await pair();
  vi.advanceTimersByTime(29_999);
  expect(await send(0)).toBe('message');
  vi.advanceTimersByTime(1);
  await Promise.all([once(socket, 'close'), once(server, 'lost')]);
});

test('a call brings at most 10 of the folder’s errors, and storage.sync all', async () => {
  const maps = Array.from({ length: 11 }, (_, n) => [`sites/s${n}.example/actions.json`, '{']);
  const { call } = await startBridged((await diskFolder(Object.fromEntries(maps))).root);
  expect((await call('storage.list')).storage_warnings).toHaveLength(10);
  expect(
    (await call('storage.sync')).output.problems.filter((line) => line.startsWith('error')),
  ).toHaveLength(11);
});

test('the folder is looked at once a second', async () => {
  fakeTime();
  vi.spyOn(performance, 'now').mockReturnValue(0);
  onTestFinished(() => void vi.restoreAllMocks());
  const looks = new EventEmitter();
  const watch = new StorageWatch({ fingerprint: async () => looks.emit('look') }, () => {});
  const line = new AbortController();
  onTestFinished(() => line.abort());
  void watch.follow({ closed: line.signal, request: async () => ({ stored: true, warnings: [] }) });
  await once(looks, 'look');
  await endsAt(1000, once(looks, 'look'));
});

test('a bridge that is not running is dialled again after 1.5 s', async () => {
  const { host } = await startHost();
  await enableBridge(host, 'ws://127.0.0.1:9', TOKEN);
  const dials = new EventEmitter();
  function dial() {
    const socket = Object.assign(new EventTarget(), { send() {}, close() {} });
    queueMicrotask(() => socket.dispatchEvent(new Event('error')));
    dials.emit('dial');
    return socket;
  }
  fakeTime();
  const bridge = new Bridge(host);
  onTestFinished(() => disableBridge(host).then(() => bridge.apply({ dial })));
  await Promise.all([once(dials, 'dial'), bridge.apply({ dial })]);
  await vi.advanceTimersByTimeAsync(0);
  await endsAt(1500, once(dials, 'dial'));
});

test.for([
  [undefined, 16_000_000],
  [500, 500],
])('a list of actions with a max_bytes of %s is asked for in %i bytes', async ([max_bytes, asked]) => {
  const { host, openView } = await startHost({ source: new Workspace(createMemoryStore()) });
  const { tab } = (await openView()).state();
  const context = { host, pinned: tab, signal: never, messages: () => [], record: new TurnRecord() };
  const services = { host, router: { route: async () => tab } };
  const { args } = await resolveCall(
    { name: 'actions.site' },
    { mode: 'list', max_bytes },
    services,
    () => context,
  );
  expect(args.max_bytes).toBe(asked);
});
