import { expect, test } from 'vitest';
import { gate } from '../../tests/support/chat.ts';
import { startHost } from '../../tests/support/test-host.ts';
import { createMemoryStore } from '../store/memory-store.ts';

const READ = { toolCalls: [{ name: 'read_active_tab', arguments: {} }] };
const REFUSED = { status: 400, text: 'No.' };
const FAILURES = {
  'is refused': [REFUSED],
  'is cut off': [{ text: 'A longer answer that breaks', cut: true }],
  'fails after a call': [READ, REFUSED],
};

async function answered(prompt = {}) {
  const started = await startHost();
  const view = await started.openView();
  started.model.reply('First');
  await view.request('chat.send', { text: 'Q', ...prompt });
  await view.idle();
  async function restarted() {
    const [keys, values] = JSON.parse(await started.stored());
    const store = createMemoryStore();
    await store.set(Object.fromEntries(keys.map((key, at) => [key, values[at]])));
    return (await (await startHost({ store })).openView()).texts();
  }
  async function run(command, input, ...replies) {
    started.model.reply(...replies);
    await view.request(command, input);
    await view.idle();
  }
  const edit = (text: string) => ({ id: view.state().conversation.messages[0].id, text });
  return { ...started, view, restarted, run, edit };
}

test.for(Object.entries(FAILURES))('a retry that %s leaves the answer, also twice', async ([, replies]) => {
  const { view, restarted, run } = await answered();
  for (const _ of [1, 2]) await run('chat.retry', undefined, ...replies);
  expect(view.state().conversation.messages[1].status).toBe('failed');
  expect([view.texts(), await restarted()]).toEqual([
    ['Q', 'First'],
    ['Q', 'First'],
  ]);
  await run('chat.retry', undefined, 'Second');
  expect(await restarted()).toEqual(['Q', 'Second']);
});

test.for(Object.entries(FAILURES))('an edit that %s follows the earlier turn', async ([, replies]) => {
  const { view, restarted, run, edit } = await answered();
  await run('chat.edit', edit('Q2'), ...replies);
  expect(view.texts().slice(0, 3)).toEqual(['Q', 'First', 'Q2']);
  expect(await restarted()).toEqual(view.texts());
});

test.for([
  ['chat.retry', ['Q', 'First'], ['Q', 'So far']],
  ['chat.edit', ['Q', 'First', 'Q2', 'So far'], ['Q2', 'So far']],
])(
  'a crash in the middle of %s leaves the answer, and its end replaces it',
  async ([name, crashed, ended]) => {
    const { host, model, view, restarted, edit } = await answered();
    const { hold, release } = gate();
    model.reply({ text: 'So far', hold });
    await view.request(name, name === 'chat.edit' ? edit('Q2') : undefined);
    await expect.poll(view.texts).toEqual(ended);
    await host.threads.live()[0].flush();
    expect(await restarted()).toEqual(crashed);
    release();
    await view.idle();
    expect(await restarted()).toEqual(ended);
  },
);

test('a summary stays when its page is gone at the retry', async () => {
  const { view, run } = await answered({ intent: 'summarize' });
  await view.goTo('https://a.example/next');
  await run('chat.retry');
  expect(view.texts()).toEqual(['Q', 'First']);
  expect(view.state().conversation.messages[1].failure.code).toBe('page_changed');
});

test('a private chat keeps all that followed an edit that fails', async () => {
  const { view, run, edit } = await answered();
  await view.request('history.startNew', { private: true });
  for (const text of ['A', 'B']) await run('chat.send', { text }, `About ${text}`);
  await run('chat.edit', edit('C'), REFUSED);
  expect(view.texts()).toEqual(['A', 'About A', 'B', 'About B', 'C', '']);
});
