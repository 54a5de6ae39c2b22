import { describe, expect, it } from 'vitest';
import { gate } from '../../../tests/support/chat.ts';
import { startHost } from '../../../tests/support/test-host.ts';

async function busyChat() {
  const started = await startHost();
  const view = await started.openView();
  const { hold, release } = gate();
  started.model.reply({ text: 'A1', hold });
  for (const text of ['Q1', 'Q2', 'Q3']) await view.request('chat.send', { text });
  await expect.poll(view.texts).toEqual(['Q1', 'A1']);
  return {
    ...started,
    view,
    release,
    waiting: (v = view) => v.state().queue.map(({ prompt }) => prompt.text),
  };
}

async function twoTurns() {
  const started = await startHost();
  const view = await started.openView();
  started.model.reply('A1', 'A2', 'New');
  await view.ask('Q1');
  await view.ask('Q2');
  const { id, messages } = view.state().conversation;
  async function original() {
    await view.request('history.open', { id });
    return view.texts();
  }
  return { ...started, view, id, ids: messages.map((message) => message.id), original };
}

describe('the queue', () => {
  it('asks in order, without what was removed', async () => {
    const { view, model, release, waiting, store } = await busyChat();
    await view.request('chat.send', { text: 'Q4' });
    await view.request('chat.unqueue', { id: view.state().queue[1].id });
    expect(waiting()).toEqual(['Q2', 'Q4']);
    model.reply('A2', 'A4');
    release();
    await expect.poll(view.texts).toEqual(['Q1', 'A1', 'Q2', 'A2', 'Q4', 'A4']);
    expect(await store.keys('queue:')).toEqual([]);
  });

  it('waits after Stop and after a failure, until it is resumed', async () => {
    const { view, model, waiting } = await busyChat();
    await view.request('chat.stop');
    await view.idle();
    expect(waiting()).toEqual(['Q2', 'Q3']);
    model.reply({ status: 401 });
    await view.request('chat.resume');
    await view.idle();
    expect(waiting()).toEqual(['Q3']);
    expect(model.requests).toHaveLength(2);
  });

  it('outlives the host', async () => {
    const { store, sessionStore, waiting } = await busyChat();
    const view = await (await startHost({ store, sessionStore })).openView();
    expect(waiting(view)).toEqual(['Q2', 'Q3']);
  });
});

describe('edit, retry and fork', () => {
  it('replaces the last question in place, for the model too', async () => {
    const { view, model, id, ids } = await twoTurns();
    await view.request('chat.edit', { id: ids[2], text: 'Better' });
    await view.idle();
    expect(view.texts()).toEqual(['Q1', 'A1', 'Better', 'New']);
    expect(view.state().conversation.id).toBe(id);
    expect(JSON.stringify(model.requests.at(-1))).not.toMatch(/Q2|A2/);
  });

  it.each([
    ['chat.edit', 0, ['Better', 'New']],
    ['chat.retry', 1, ['Q1', 'New']],
    ['chat.fork', 1, ['Q1', 'A1']],
    ['chat.fork', 2, ['Q1', 'A1']],
  ])('%s of message %i leaves the original whole', async (name, index, expected) => {
    const { view, ids, original } = await twoTurns();
    await view.request(name, { id: ids[index], text: 'Better' });
    await view.idle();
    expect(view.texts()).toEqual(expected);
    expect(await original()).toEqual(['Q1', 'A1', 'Q2', 'A2']);
  });

  it('refuses an empty edit, an unknown message, and an edit under a running answer', async () => {
    const { view } = await busyChat();
    const [{ id }] = view.state().conversation.messages;
    await expect(view.request('chat.edit', { id, text: 'x' })).rejects.toThrow('Stop the answer');
    await expect(view.request('chat.fork', { id: 'gone' })).rejects.toThrow('no longer');
    await view.request('chat.stop');
    await view.idle();
    await expect(view.request('chat.edit', { id, text: ' ' })).rejects.toThrow('empty');
    expect(view.texts()).toEqual(['Q1', 'A1']);
  });
});

describe('drafts', () => {
  it('stores the last of a burst of keystrokes, and nothing from a private chat', async () => {
    const { openView, stored } = await startHost();
    const view = await openView();
    const { shelf } = view.state().conversation;
    await Promise.all(['o', 'op', 'open'].map((text) => view.request('chat.saveDraft', { shelf, text })));
    expect((await openView()).state().draft).toBe('open');
    await view.request('history.startNew', { private: true });
    await view.request('chat.saveDraft', { shelf, text: 'secret' });
    expect(await stored()).not.toContain('secret');
  });
});

describe('saved prompts', () => {
  const prompt = (id, site) => ({ id, name: id, text: `Do ${id}`, site, pinned: false });

  it('offers a site its own and the general ones', async () => {
    const view = await (await startHost()).openView();
    for (const each of [prompt('all'), prompt('a', 'https://a.example'), prompt('b', 'https://b.example')]) {
      await view.request('prompts.save', each);
    }
    const names = async (input?) => (await view.request('prompts.list', input)).map(({ name }) => name);
    expect(await names()).toEqual(['all', 'a']);
    await view.request('prompts.save', { ...prompt('all'), name: 'renamed' });
    await view.request('prompts.remove', { id: 'a' });
    expect(await names({ all: true })).toEqual(['renamed', 'b']);
  });

  it('never overwrites a record that it cannot read', async () => {
    const { openView, store } = await startHost();
    await store.set({ prompts: { version: 2 } });
    await expect((await openView()).request('prompts.save', prompt('a'))).rejects.toThrow('saved prompts');
    expect(await store.get(['prompts'])).toEqual([{ version: 2 }]);
  });
});
