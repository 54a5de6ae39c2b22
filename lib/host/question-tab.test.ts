import { expect, test } from 'vitest';
import { A, B, call, startBench } from '../../tests/support/tool-bench.ts';

const look = call('look');
const after = (change: () => unknown) => async () => {
  await change();
  return { toolCalls: [look] };
};

test('a question from a second window is about that window’s tab, also after a wait', async () => {
  const { begin, nextQuestion, openView, browser, model, ran, view } = await startBench();
  const second = await openView({ ...browser.tabs.get(3), windowId: 2 });
  await begin([call('click'), look]);
  await nextQuestion();
  await second.request('chat.send', { text: 'And here?' });
  await expect.poll(() => model.requests.length).toBe(3);
  await view.idle();
  expect(ran).toEqual(['look@3']);
});

test.for([
  ['has closed', (tabs) => tabs.delete(1)],
  ['shows another page', (tabs) => tabs.set(1, { ...tabs.get(1), url: `${A}/next` })],
  ['is on another site', (tabs) => tabs.set(1, { ...tabs.get(1), url: B })],
])('a question whose tab %s reads nothing, and is still answered', async ([, change]) => {
  const { turn, browser, ran, results, answer } = await startBench();
  await turn([after(() => change(browser.tabs))]);
  expect([ran, results()[0].errorCode, answer().status]).toEqual([[], 'page_changed', 'done']);
});

test('Retry and an edit go back to the tab that shows the page', async () => {
  const { turn, browser, openView, model, ran, view } = await startBench();
  await turn([look]);
  browser.tabs.set(3, { ...browser.tabs.get(3), url: `${A}/other` });
  const beside = await openView(browser.tabs.get(3));
  const [{ id }] = view.state().conversation.messages;
  for (const [name, input] of [['chat.retry'], ['chat.edit', { id, text: 'Again' }]]) {
    model.reply({ toolCalls: [look] });
    await beside.request(name, input);
    await beside.idle();
  }
  expect(ran).toEqual(['look', 'look', 'look']);
});

test('after its own click, a run follows the tab, and so do its Retry and a message queued behind it', async () => {
  const { begin, nextQuestion, reply, browser, view, model, ran } = await startBench();
  const goTo = (path: string) => browser.tabs.set(1, { ...browser.tabs.get(1), url: A + path });
  await begin([call('click'), after(() => goTo('/second')), () => ({ status: 400, text: 'No.' })]);
  await nextQuestion();
  await reply('yes');
  await view.idle();
  model.reply(
    after(() => view.request('chat.send', { text: 'And then?' }).then(() => goTo('/third'))),
    'Done.',
    { toolCalls: [look] },
  );
  await view.request('chat.retry');
  await expect.poll(() => ran).toEqual(['click', 'look', 'look', 'look']);
});

test('Retry asks again before it reads the site that a click led to', async () => {
  const { turn, finish, browser, view, model, ran } = await startBench();
  const redirect = () => view.goTo(browser.move(1, B).get(1).url);
  const asked = await turn([call('click'), after(redirect)], 'yes', 'no');
  expect(asked.map(({ site }) => site)).toEqual([A, B]);
  model.reply({ toolCalls: [look] });
  await view.request('chat.retry');
  expect([(await finish('no')).map(({ site }) => site), ran]).toEqual([[B], ['click']]);
});
