import { describe, expect, it } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { A, B, call, startBench } from '../../tests/support/tool-bench.ts';
import { createMemoryStore } from '../store/memory-store.ts';
import { forgetTab } from '../tools/allowed-tabs.ts';

/** A store whose writes pass through `before`, which may refuse or delay them. */
function faultyStore() {
  const store = createMemoryStore();
  const faulty = {
    ...store,
    before: undefined,
    update: async (keys, change) => {
      await faulty.before?.(keys);
      return store.update(keys, change);
    },
  };
  return faulty;
}

const refuse = () => Promise.reject(new Error('The disk refused.'));
const isQueue = (keys) => keys[0]?.startsWith('queue:');
const isConversation = (keys) => keys.some((key) => key.startsWith('chat:'));

/** What a browser that was killed just now would show when it starts again. */
async function afterKill(store) {
  const keys = await store.keys('');
  const values = await store.get(keys);
  const copy = createMemoryStore();
  await copy.set(Object.fromEntries(keys.map((key, at) => [key, values[at]])));
  return (await startHost({ store: copy })).openView();
}

async function answering(store = faultyStore()) {
  const started = await startHost({ store });
  const view = await started.openView();
  const { hold, release } = gate();
  started.model.reply({ text: 'A1', hold }, 'A2');
  await view.request('chat.send', { text: 'Q1' });
  await expect.poll(view.texts).toEqual(['Q1', 'A1']);
  return { ...started, store, view, release };
}

const waiting = (view) => view.state().queue.map(({ prompt }) => prompt.text);

describe('what a view shows is stored', () => {
  it('a finished answer', async () => {
    const { view, store, release } = await answering();
    const write = gate();
    const reached = gate();
    store.before = (keys) => isConversation(keys) && Promise.all([reached.release(), write.hold]);
    const shown = new Promise((resolve) =>
      view.store.subscribe(({ state }) => state.run || resolve('shown')),
    );
    release();
    expect(await Promise.race([shown, reached.hold.then(() => 'writing')])).toBe('writing');
    write.release();
    await shown;
    expect((await afterKill(store)).state().conversation.messages[1].status).toBe('done');
  });

  it('a queued message, which goes on in a new window', async () => {
    const { view, store } = await answering();
    await view.request('chat.send', { text: 'Q2' });
    const restarted = await (await startHost({ store })).openView({ id: 8, windowId: 9 });
    expect(waiting(restarted)).toEqual(['Q2']);
    await restarted.request('chat.resume');
    await restarted.idle();
    expect(restarted.state().conversation.messages.slice(2)).toMatchObject([
      { text: 'Q2' },
      { status: 'done' },
    ]);
  });

  it('once only, if the crash comes as it leaves the queue', async () => {
    const { view, store, release } = await answering();
    await view.request('chat.send', { text: 'Q2' });
    store.before = (keys) => isQueue(keys) && refuse();
    release();
    await expect.poll(view.texts).toEqual(['Q1', 'A1', 'Q2', 'A2']);
    expect(await store.keys('queue:')).toHaveLength(1);
    expect(waiting(await afterKill(store))).toEqual([]);
  });

  it('but never over the queue of a newer version', async () => {
    const { view, store } = await answering();
    const key = `queue:${view.state().conversation.id}`;
    await store.set({ [key]: { version: 2 } });
    await expect(view.request('chat.send', { text: 'Q2' })).rejects.toThrow('newer version');
    expect(await store.get([key])).toEqual([{ version: 2 }]);
  });

  it('and a message that cannot be queued is handed back', async () => {
    const { view, store } = await answering();
    store.before = refuse;
    await expect(view.request('chat.send', { text: 'Q2' })).rejects.toThrow('could not be queued');
    expect(waiting(view)).toEqual([]);
  });
});

it('a queue that goes on never looks paused', async () => {
  const { view, release } = await answering();
  await view.request('chat.send', { text: 'Q2' });
  const whenIdle = [];
  view.store.subscribe(({ state }) => state.run || whenIdle.push(state.conversation.messages.length));
  release();
  await expect.poll(() => whenIdle[0]).toBe(4);
});

it('a message that is still being queued when the answer ends is asked', async () => {
  const { view, store, release, model } = await answering();
  const write = gate();
  store.before = (keys) => isQueue(keys) && write.hold;
  const sending = view.request('chat.send', { text: 'Q2' });
  release();
  await expect
    .poll(async () => JSON.stringify(await view.request('log.read', {})))
    .toContain('turn_finished');
  write.release();
  await sending;
  await expect.poll(view.texts).toEqual(['Q1', 'A1', 'Q2', 'A2']);
  expect(model.requests).toHaveLength(2);
});

describe('while storage refuses', () => {
  async function refused() {
    const store = faultyStore();
    const started = await startHost({ store });
    const view = await started.openView();
    store.before = (keys) => isConversation(keys) && refuse();
    started.model.reply('A1');
    await view.ask('Q1');
    expect(view.notices()).toMatchObject([{ code: 'history_not_saved' }]);
    return { ...started, store, view };
  }

  it('a conversation outlasts a change of site and a sleeping worker, and is saved once it can be', async () => {
    const { view, store, sessionStore } = await refused();
    await view.goTo(B);
    await view.goTo(A);
    expect(view.texts()).toEqual(['Q1', 'A1']);

    const woken = await (await startHost({ store, sessionStore })).openView();
    expect(woken.texts()).toEqual(['Q1', 'A1']);
    store.before = undefined;
    await woken.goTo(B);
    await expect.poll(() => sessionStore.keys('unsaved:')).toEqual([]);
    expect((await afterKill(store)).texts()).toEqual(['Q1', 'A1']);
  });

  it('a deleted conversation does not come back', async () => {
    const { view, store, sessionStore } = await refused();
    store.before = undefined;
    await view.request('history.clear', { shelf: A });
    expect((await (await startHost({ store, sessionStore })).openView()).texts()).toEqual([]);
  });

  it('pages are read, but no action runs that Retry would not know of', async () => {
    const store = faultyStore();
    const { turn, ran, results } = await startBench({ store });
    store.before = refuse;
    expect(await turn([call('look'), call('click'), call('publish')], 'yes', 'yes')).toEqual([]);
    expect(ran).toEqual(['look']);
    expect(results()[1].text).toContain('nothing ran');
  });
});

describe('a message that crosses a change of view', () => {
  it('stays on the shelf where it was typed', async () => {
    const { openView, model } = await startHost();
    const view = await openView();
    model.reply('A1');
    await Promise.all([view.goTo(B), view.request('chat.send', { text: 'Q1' })]);
    expect(view.texts()).toEqual([]);
    await view.goTo(A);
    await expect.poll(view.texts).toEqual(['Q1', 'A1']);
    expect(view.state().conversation.messages[0].page.url).toContain(A);
  });

  it('is answered in sight, though its panel closed at once', async () => {
    const { openView, model } = await startHost();
    const closing = await openView();
    const { hold, release } = gate();
    model.reply({ text: 'A1', hold });
    void closing.command('chat.send', { text: 'Q1' });
    closing.close();
    await expect.poll(() => model.requests).toHaveLength(1);
    const view = await openView();
    expect(view.state().run).not.toBeNull();
    release();
    await view.idle();
    expect(view.texts()).toEqual(['Q1', 'A1']);
  });
});

it('a question about a tab is withdrawn when that tab closes, and nothing is kept about the tab', async () => {
  const { begin, nextQuestion, host, view, results, ran, allowTab, sessionStore } = await startBench();
  await allowTab();
  await begin([call('click')]);
  await nextQuestion();
  await forgetTab(host, 2);
  expect(view.state().run.question).toBeDefined();
  await forgetTab(host, 1);
  await view.idle();
  expect([results()[0].errorCode, ran]).toEqual(['tab_closed', []]);
  expect(await sessionStore.keys('')).toEqual([]);
});
