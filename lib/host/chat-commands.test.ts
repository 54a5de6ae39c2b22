import { describe, expect, it } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { anyObject } from '../tools/arguments.ts';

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

  it('stores what reaches the draft of a site that the view has left', async () => {
    const { openView, host } = await startHost();
    const view = await openView();
    const [here, left] = [view.state().conversation.shelf, 'https://left.example'];
    const files = { attachments: [{ type: 'text', name: 'notes.txt', text: 'Owls' }] };
    await Promise.all([
      view.request('chat.saveDraft', { shelf: here, text: 'Here' }),
      view.request('chat.saveDraft', { shelf: left, text: 'Left' }),
      view.request('chat.saveDraftFiles', { shelf: left, files }),
    ]);
    const { shelves } = host.threads;
    expect(await Promise.all([shelves.draft(here), shelves.draft(left), shelves.draftFiles(left)])).toEqual([
      'Here',
      'Left',
      files,
    ]);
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

describe('a retry', () => {
  /** Models that sign each step, cost a dollar for each, and fail after the first tool call. */
  async function afterFailure() {
    const requests = [];
    const openModel = async ({ provider, id }) => ({
      info: { provider, id, contextTokens: 50_000, price: { input: 1e6, output: 0 } },
      async *stream(request) {
        const count = requests.push(request);
        if (count === 2) throw new Error('Busy.');
        yield { type: 'text', text: 'Hm.' };
        const toolCalls = count === 1 ? [{ id: 'c', name: 'read_active_tab', arguments: '{}' }] : [];
        yield {
          type: 'finish',
          toolCalls,
          replay: `signed by ${id}`,
          usage: { inputTokens: 1, outputTokens: 0 },
        };
      },
    });
    const { host, openView } = await startHost({ openModel });
    const view = await openView();
    await view.ask('Q');
    async function retryWith(id: string) {
      await host.settings.update({ model: { provider: 'custom', baseUrl: 'http://localhost/v1', id } });
      await view.request('chat.retry');
      await view.idle();
      return { sent: JSON.stringify(requests.at(-1)), answer: view.state().conversation.messages.at(-1) };
    }
    return retryWith;
  }

  it('keeps the signatures and the cost of the steps that it goes on from', async () => {
    const { sent, answer } = await (await afterFailure())('test-model');
    expect(sent).toContain('signed by test-model');
    expect(answer.usage.costUsd).toBe(2);
  });

  it('gives another model none of those signatures', async () => {
    const { sent, answer } = await (await afterFailure())('other-model');
    expect(sent).toContain('twice a day');
    expect(sent + JSON.stringify(answer)).not.toContain('signed by test-model');
  });
});

it.for([false, true])(
  'an empty private chat is the same one on return (incognito: %s)',
  async (incognito) => {
    const view = await (await startHost()).openView({ incognito });
    if (!incognito) await view.request('history.startNew', { private: true });
    const { id } = view.state().conversation;
    await view.goTo('https://b.example/');
    await view.goTo('https://a.example/page');
    expect(view.state()).toMatchObject({ private: true, conversation: { id } });
  },
);

it('an overflow does not replace a reading with the page that the tab has gone to', async () => {
  const read = async ({ title, url }) => ({
    title,
    url,
    passages: [{ markdown: `Text of ${url}` }],
    gaps: [],
  });
  let move: () => Promise<void>;
  const go = {
    name: 'go',
    description: 'Go on.',
    args: anyObject,
    plan: async (_, run) => ({
      run: () =>
        run
          .workIn()
          .then(move)
          .then(() => ({})),
    }),
  };
  const { model, openView } = await startHost({ pages: { read }, tools: [go] });
  const view = await openView();
  move = () => view.goTo('https://a.example/next');
  const reading = { toolCalls: [{ name: 'read_active_tab', arguments: {} }] };
  const going = { toolCalls: [{ name: 'go', arguments: {} }, ...reading.toolCalls] };
  model.reply(reading, going, { status: 400, text: 'The prompt is too long.' }, 'Done.');
  await view.ask('Go on');
  const { parts, status } = view.state().conversation.messages.at(-1);
  expect([status, model.requests.length]).toEqual(['done', 4]);
  expect(parts.flatMap(({ result }) => result?.source?.url ?? [])).toEqual([
    'https://a.example/page',
    'https://a.example/next',
  ]);
});
