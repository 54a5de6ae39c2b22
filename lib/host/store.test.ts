import { expect, test } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { fakeClock } from '../../tests/support/clock.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { createMemoryStore } from '../store/memory-store.ts';
import { Host } from './host.ts';
import { createSession } from './store.ts';

const TAB = { id: 1, windowId: 1, url: 'https://a.example/page', title: 'A page', incognito: false };

/** A session whose line to the host the test can drop messages from, or cut. */
function overFaultyLine(host, drop = () => false) {
  const line = { connections: 0, cut: () => {}, view: undefined };
  const session = createSession((receive, closed) => {
    const view = host.connect(TAB, (message) => drop(message) || receive(structuredClone(message)));
    line.connections++;
    line.view = view;
    line.cut = () => {
      view.close();
      closed();
    };
    return { send: (message) => void view.receive(message), close: () => view.close() };
  });
  return { session, line, state: () => session.store.getState().state };
}

test('a view that misses an event takes a new snapshot and ends up equal to the others', async () => {
  const { host, model, openView } = await startHost();
  const healthy = await openView();
  let dropped = 0;
  const faulty = overFaultyLine(host, ({ event }) => event?.type === 'delta' && dropped++ === 0);
  model.reply('A whole answer.');
  await healthy.ask('Hello');
  expect(dropped).toBeGreaterThan(0);
  await expect.poll(() => faulty.state().conversation).toEqual(healthy.state().conversation);
  expect(healthy.texts()).toEqual(['Hello', 'A whole answer.']);
});

test('a cut line is reopened at once during a run, and only on demand when idle', async () => {
  const { host, model } = await startHost();
  const { session, line, state } = overFaultyLine(host);
  const { hold, release } = gate();
  model.reply({ text: 'Half', hold, rest: ' and whole.' });
  await session.request('chat.send', { text: 'Hello' });
  line.cut();
  expect(line.connections).toBe(2);
  release();
  await expect.poll(() => state().run).toBeNull();
  expect(state().conversation.messages[1].parts).toMatchObject([{ text: 'Half and whole.' }]);

  line.cut();
  expect(line.connections).toBe(2);
  expect(await session.request('settings.read')).toMatchObject({ theme: 'system' });
  expect(line.connections).toBe(3);
});

test('a request that the host never answers fails instead of hanging', async () => {
  const { host } = await startHost();
  const { session, line, state } = overFaultyLine(host);
  await expect.poll(state).toBeDefined();
  const request = session.request('settings.read');
  line.cut();
  expect(line.connections).toBe(2);
  await expect(request).rejects.toMatchObject({ code: 'disconnected' });
});

test('a host that dies before its snapshot is tried again, but not for ever', () => {
  const closers = [];
  createSession((_, closed) => {
    closers.push(closed);
    return { send() {}, close() {} };
  });
  for (const closed of closers) closed();
  expect(closers).toHaveLength(4);
});

test.each([
  ['chat.send', { text: 5 }, 'text: expected string'],
  ['chat.send', { text: '  ' }, 'empty'],
  ['chat.nothing', undefined, 'no command'],
  ['constructor.name', undefined, 'no command'],
])('%s with %j is refused with the cause', async (name, input, cause) => {
  const view = await (await startHost()).openView();
  expect(await view.command(name, input)).toBe(false);
  expect(view.notices()).toMatchObject([{ message: expect.stringContaining(cause) }]);
  expect(view.texts()).toEqual([]);
});

test('a message is stored before a view shows it', async () => {
  const { store, openView } = await startHost();
  const view = await openView();
  let keysWhenShown: Promise<string[]>;
  view.store.subscribe(({ state }) => {
    if (state.conversation.messages.length) keysWhenShown ??= store.keys('message:');
  });
  await view.ask('Hello');
  expect(await keysWhenShown).toHaveLength(2);
});

test('the host stays awake only while a run lasts', async () => {
  let awake = 0;
  const stayAwake = () => {
    awake++;
    return () => awake--;
  };
  const { model, openView } = await startHost({ stayAwake });
  const view = await openView();
  const { hold, release } = gate();
  model.reply({ text: 'Half', hold });
  expect(awake).toBe(0);
  await view.request('chat.send', { text: 'Hello' });
  expect(awake).toBe(1);
  release();
  await expect.poll(() => awake).toBe(0);
});

test('a restarted host does not repeat a revision, which a view would take for no change', async () => {
  const pass = fakeClock();
  const revisions = [];
  for (const _ of ['first', 'second']) {
    const host = new Host({ store: createMemoryStore(), sessionStore: createMemoryStore(), features: [] });
    await host.changed('teach');
    revisions.push(host.revisions.teach);
    await pass(1);
  }
  expect(revisions[1]).toBeGreaterThan(revisions[0]);
});
