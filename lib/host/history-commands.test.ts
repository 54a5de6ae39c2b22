import { describe, expect, test } from 'vitest';
import { DEFAULT_REPLY } from '../../tests/servers/model-server.ts';
import { gate } from '../../tests/support/chat.ts';
import { conversation, OTHER_SITE, question, SITE } from '../../tests/support/history.ts';
import { startHost } from '../../tests/support/test-host.ts';

const titles = async (view) => (await view.request('history.list', {})).entries.map(({ title }) => title);
const idOf = (view) => view.state().conversation.id;
const INCOGNITO = { id: 2, windowId: 2, incognito: true };

describe('the open conversation', () => {
  test('keeps a new title and a pin through the next answer', async () => {
    const view = await (await startHost()).openView();
    await view.ask('First');
    await view.request('history.amend', { id: idOf(view), title: 'Renamed' });
    await view.request('history.amend', { id: idOf(view), pinned: true });
    await view.ask('Second');
    expect(view.state().conversation).toMatchObject({ title: 'Renamed', pinned: true });
    expect((await view.request('history.list', {})).entries).toMatchObject([
      { title: 'Renamed', pinned: true },
    ]);
  });

  test('deleted in mid-answer stops and stays deleted, and undo brings back what was written', async () => {
    const { openView, model, stored } = await startHost();
    const view = await openView();
    model.reply({ text: 'So far', hold: gate().hold });
    await view.request('chat.send', { text: 'Doomed' });
    await view.request('chat.send', { text: 'Queued' });
    await expect.poll(view.texts).toEqual(['Doomed', 'So far']);

    const removed = await view.request('history.remove', { id: idOf(view) });
    await expect.poll(() => model.aborted).toBe(1);
    await view.idle();
    expect(view.texts()).toEqual([]);
    expect(await stored()).not.toMatch(/Doomed|Queued|So far/);
    expect(model.requests).toHaveLength(1);

    await view.request('history.undoRemove', removed);
    await view.request('history.open', { id: removed.conversation.id });
    expect(view.state().queue).toMatchObject([{ prompt: { text: 'Queued' } }]);
    expect(view.texts()).toEqual(['Doomed', 'So far']);
    expect(view.state().conversation.messages[1].status).toBe('interrupted');
  });

  test('goes when its site is cleared, in every view', async () => {
    const { openView } = await startHost();
    const [panel, overlay, elsewhere] = [
      await openView(),
      await openView(),
      await openView({ windowId: 2, url: OTHER_SITE }),
    ];
    await panel.ask('Here');
    await elsewhere.ask('There');
    await panel.request('history.clear', { shelf: SITE });
    expect([panel.texts(), overlay.texts(), overlay.state().recent]).toEqual([[], [], []]);
    expect(await titles(panel)).toEqual(['There']);
  });

  test.each(['remove', 'clear'])('takes its tool log along on %s', async (action) => {
    const { openView, model, stored } = await startHost();
    const view = await openView();
    model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] });
    await view.ask('Read it');
    await expect.poll(stored).toMatch(/"log:/);
    const id = idOf(view);
    await view.request(`history.${action}`, { id, shelf: SITE });
    expect(await stored()).not.toMatch(new RegExp(`${id}|${SITE}`));
  });

  test('shows what an import added to it', async () => {
    const view = await (await startHost()).openView();
    await view.ask('First');
    const mine = view.state().conversation;
    const later = {
      ...mine,
      updatedAt: mine.updatedAt + 1,
      messages: [...mine.messages, question('q', 'Imported')],
    };
    expect(await view.request('history.restore', { conversations: [later] })).toEqual(['updated']);
    expect(view.texts()).toEqual(['First', DEFAULT_REPLY, 'Imported']);
  });

  test('forks into a new one and stays as it was', async () => {
    const { openView, host } = await startHost();
    const view = await openView();
    await view.ask('First');
    await view.ask('Second');
    const original = view.state().conversation;
    await host.fork(view.state().tab, host.threads.live()[0], 2);
    await view.ask('Instead');
    expect(view.texts()).toEqual(['First', DEFAULT_REPLY, 'Instead', DEFAULT_REPLY]);
    expect(await view.request('history.read', { ids: [original.id] })).toEqual([original]);
    expect((await host.threads.shelves.front(SITE)).openId).toBe(idOf(view));
  });
});

test('another site’s conversation opens only on that site', async () => {
  const view = await (await startHost()).openView();
  await view.request('history.restore', { conversations: [conversation('far', { shelf: OTHER_SITE })] });
  await expect(view.request('history.open', { id: 'far' })).rejects.toMatchObject({ code: 'not_found' });
  await view.request('history.open', { id: 'far', shelf: OTHER_SITE });
  expect(view.texts()).toEqual([]);
  await view.goTo(OTHER_SITE);
  expect(idOf(view)).toBe('far');
});

test('two widgets on one store neither move nor overwrite each other', async () => {
  const first = await startHost({ inWidget: true });
  const a = await first.openView();
  await a.ask('Shared');
  const b = await (await startHost({ inWidget: true, store: first.store })).openView();
  await b.ask('From b');
  await b.request('history.startNew');
  await a.ask('From a');
  await a.request('history.open', { id: idOf(a) });
  expect(a.texts().filter((text) => text !== DEFAULT_REPLY)).toEqual(['Shared', 'From b', 'From a']);
  expect(b.texts()).toEqual([]);
});

describe('a private chat', () => {
  test('stores nothing, outlasts a move and a restart, and is gone once it ends', async () => {
    const { openView, stored, store, sessionStore, host } = await startHost();
    const view = await openView();
    const before = await stored();
    await view.request('history.startNew', { private: true });
    await view.ask('Secret');
    await host.fork(view.state().tab, host.threads.live()[0], 2);
    await view.goTo(OTHER_SITE);
    expect([view.state().private, view.texts()]).toEqual([true, []]);
    await view.ask('Elsewhere');
    await view.goTo(SITE);
    expect(view.texts()).toEqual(['Secret', DEFAULT_REPLY]);
    expect(await stored()).toBe(before);

    const restarted = await (await startHost({ store, sessionStore })).openView();
    expect([restarted.state().private, restarted.texts()[0]]).toEqual([true, 'Secret']);
    await restarted.request('history.startNew');
    expect([restarted.state().private, restarted.texts()]).toEqual([true, []]);
    await restarted.request('history.startNew', { private: false });
    expect(await sessionStore.keys('place:')).toEqual([]);
    await restarted.ask('Public');
    expect(await titles(restarted)).toEqual(['Public']);
  });

  test('stays on around a saved conversation that the user opens', async () => {
    const view = await (await startHost()).openView();
    await view.ask('Public');
    const id = idOf(view);
    await view.request('history.startNew', { private: true });
    await view.request('history.open', { id });
    await view.goTo(OTHER_SITE);
    expect(view.state().private).toBe(true);
    await view.goTo(SITE);
    expect(idOf(view)).toBe(id);
    await view.request('history.startNew');
    expect(view.state().private).toBe(true);
  });

  test('ended in mid-answer does not come back', async () => {
    const { openView, model, sessionStore } = await startHost();
    const view = await openView();
    await view.request('history.startNew', { private: true });
    model.reply({ text: 'So far', hold: gate().hold });
    await view.request('chat.send', { text: 'Secret' });
    await expect.poll(view.texts).toContain('So far');
    await view.request('history.startNew', { private: false });
    await expect.poll(() => model.aborted).toBe(1);
    expect(await sessionStore.keys('place:')).toEqual([]);
  });

  test('is the default in incognito, apart from the ordinary window on the same site', async () => {
    const { openView, stored, host } = await startHost();
    const ordinary = await openView();
    await ordinary.ask('Public');
    await host.threads.shelves.saveDraft(SITE, 'A draft');
    const incognito = await openView(INCOGNITO);
    expect(incognito.state()).toMatchObject({
      private: true,
      recent: [],
      draft: '',
      conversation: { messages: [] },
    });
    await incognito.ask('Secret');
    expect(await stored()).not.toContain('Secret');

    await incognito.request('history.startNew', { private: false });
    await incognito.ask('Kept on purpose');
    expect(await titles(ordinary)).toEqual(['Kept on purpose', 'Public']);
    expect(ordinary.texts()).toEqual(['Public', DEFAULT_REPLY]);
    expect((await host.threads.shelves.front(SITE)).openId).toBe(idOf(ordinary));
    await incognito.request('history.startNew');
    expect(incognito.state().private).toBe(true);
  });
});
