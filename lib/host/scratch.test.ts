import { expect, test } from 'vitest';
import { conversation } from '../../tests/support/history.ts';
import { mapOf, SHOP, workspaceOf } from '../../tests/support/site.ts';
import { A, B, call, startBench } from '../../tests/support/tool-bench.ts';
import { anyObject } from '../tools/arguments.ts';

const note = {
  name: 'note',
  description: '',
  args: anyObject,
  plan: async (_, run) => ({
    effect: { access: 'interact', tab: await run.tab(), summary: 'Note' },
    sight: async () => [{ primitive: 'pointer.click', args: {}, state: 0, load: 0, shown: 'Secret' }],
    run: () => run.scratch.set('tasks', 'Secret').then(() => ({})),
  }),
};

/** A conversation that has left a tool's value, its work tab and a trail for teaching, and if private a table. */
async function startUsed({ isPrivate = false, incognito = false }) {
  const { workspace } = await workspaceOf({ [`${SHOP}/actions.json`]: mapOf([]) });
  const bench = await startBench({ tools: [note], workspace });
  const { browser, sessionStore, model } = bench;
  browser.tabs.set(1, { ...browser.tabs.get(1), incognito });
  const view = await bench.openView(browser.tabs.get(1));
  if (isPrivate) await view.request('history.startNew', { private: true });
  model.reply({ toolCalls: [call('note')] });
  await view.request('chat.send', { text: 'Go' });
  await expect.poll(() => view.state().run?.question).toBeTruthy();
  await view.request('chat.reply', { id: view.state().run.question.id, reply: { choice: 'yes' } });
  await view.idle();
  const sheet =
    isPrivate && (await view.request('replay.setTable', { action: 'add', rows: [{ n: 'Secret' }] }));
  const { id } = view.state().conversation;
  async function left() {
    const keys = await sessionStore.keys('');
    const values = await sessionStore.get(keys);
    return keys.filter((key, at) => key.includes(id) || JSON.stringify(values[at]).includes('Secret'));
  }
  expect((await left()).length).toBeGreaterThanOrEqual(isPrivate ? 4 : 3);
  return { ...bench, view, id, sheet, left };
}

test.each([
  ['New chat', false, ({ view }) => view.request('history.startNew')],
  ['closing the banner', false, ({ view }) => view.request('history.startNew', { private: false })],
  ['the last incognito window', true, ({ host }) => host.threads.endPrivate({ incognito: true })],
])('a private chat that %s ends leaves nothing, and its table’s card is told', async (_, incognito, end) => {
  const used = await startUsed({ isPrivate: true, incognito });
  const { host, view, sheet, left } = used;
  expect(await view.request('replay.sheet', sheet)).toBeTruthy();
  const before = host.revisions.teach;
  await end(used);
  await expect.poll(left).toEqual([]);
  await expect.poll(() => host.revisions.teach).toBeGreaterThan(before);
  expect(await view.request('replay.sheet', sheet)).toBeFalsy();
});

test('a private chat that the host has let go of leaves nothing when another takes its place', async () => {
  const { host, view, id, left } = await startUsed({ isPrivate: true });
  await view.request('history.restore', { conversations: [conversation('saved', { shelf: A })] });
  await view.goTo(B);
  await host.threads.unload(id);
  await view.request('history.open', { id: 'saved', shelf: A });
  await expect.poll(left).toEqual([]);
});

test.each([
  ['history.remove', (id) => ({ id })],
  ['history.clear', () => ({ shelf: A })],
  ['history.clear', () => ({})],
])('%s takes what a conversation left, also one that is no longer open', async (name, inputFor) => {
  const { view, id, left } = await startUsed({});
  await view.request('history.startNew');
  await view.request('history.clear', { shelf: B });
  expect(await left()).toHaveLength(3);
  await view.request(name, inputFor(id));
  expect(await left()).toEqual([]);
});

test('clearing the history leaves a private chat its table', async () => {
  const { view, sheet } = await startUsed({ isPrivate: true });
  await view.request('history.clear', {});
  expect(await view.request('replay.sheet', sheet)).toBeTruthy();
});
