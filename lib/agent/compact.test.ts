import { expect, it } from 'vitest';
import { startHost } from '../../tests/support/test-host.ts';

const CONTEXT = 8000;
const words = (count) => 'the tide comes in and goes out '.repeat(count / 7);
const isSummaryRequest = (body) => JSON.stringify(body.messages[0]).includes('Summarize this conversation');

async function smallModel(overrides?) {
  const started = await startHost(overrides);
  const { host, model } = started;
  await host.settings.update({
    model: { provider: 'custom', baseUrl: model.baseUrl, id: 'm', contextTokens: CONTEXT },
  });
  const view = await started.openView();
  const answers = () => view.state().conversation.messages.filter(({ role }) => role === 'assistant');
  const sent = () => JSON.stringify(model.requests.at(-1).messages);
  const largest = () => Math.max(...model.requests.map((body) => JSON.stringify(body).length / 4));
  return { ...started, view, answers, sent, largest };
}

async function talk({ model, view }, summary) {
  model.reply(...Array(30).fill((body) => (isSummaryRequest(body) ? summary : words(700))));
  for (let turn = 0; turn < 12; turn++) await view.ask(`Question ${turn}.`);
}

it('replaces old turns with a summary for the model, and stores them whole', async () => {
  const chat = await smallModel();
  await talk(chat, 'The user likes tides.');
  const summaries = chat.model.requests.filter(isSummaryRequest).map((body) => JSON.stringify(body));
  expect(summaries[0]).toContain('Question 0.');
  expect(summaries[1]).toContain('The user likes tides.');
  expect(summaries.length).toBeLessThan(4);
  expect(chat.answers().filter(({ summary }) => summary)).toHaveLength(summaries.length);
  expect(chat.sent()).toMatch(/The user likes tides\..*Question 11\./);
  expect(chat.sent()).not.toContain('Question 0.');
  expect(chat.largest()).toBeLessThan(CONTEXT);
  const { shelf, id, messages } = chat.view.state().conversation;
  expect(messages).toHaveLength(24);
  expect((await chat.host.threads.shelves.load(shelf, id)).messages).toEqual(messages);
});

it('leaves the oldest turns out, and says so, when no summary can be had', async () => {
  const chat = await smallModel();
  await talk(chat, { status: 400 });
  expect(chat.answers().at(-1)).toMatchObject({
    status: 'done',
    context: { shortened: true, limit: CONTEXT },
  });
  expect(chat.answers()[1].context.shortened).toBe(false);
  expect(chat.sent()).toContain('Question 10.');
  expect(chat.largest()).toBeLessThan(CONTEXT);
});

it('gives up old files before old words, and cuts only the file that is too long', async () => {
  const { view, sent, answers, largest } = await smallModel();
  const file = (name, text) => ({ type: 'text', name, text });
  await view.request('chat.send', { text: 'First', attachments: [file('a', `EARLY ${words(2800)}`)] });
  await view.idle();
  expect(answers()[0].context.shortened).toBe(false);
  await view.request('chat.send', {
    text: 'Second',
    attachments: [file('b', words(70_000)), file('c', 'SMALL')],
  });
  await view.idle();
  expect(sent()).toMatch(/First.*did not fit.*SMALL.*Second/);
  expect(sent()).not.toContain('EARLY');
  expect(answers()[1].context.shortened).toBe(true);
  expect(largest()).toBeLessThan(CONTEXT);
});

it('keeps a long tool loop within the context, with its newest result whole', async () => {
  const read = async ({ title, url }) => {
    const markdown = `Reading ${++readings}. ${words(1000)} End ${readings}.`;
    return { title, url, passages: [{ markdown }], gaps: [] };
  };
  let readings = 0;
  const { model, view, sent, answers, largest } = await smallModel({ pages: { read } });
  for (let step = 0; step < 10; step++)
    model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: { query: `tide ${step}` } }] });
  await view.ask('Go on');
  expect(answers()[0]).toMatchObject({ status: 'done', context: { shortened: true } });
  expect(sent()).toContain('End 10.');
  expect(sent()).not.toContain('Reading 1.');
  expect(largest()).toBeLessThan(CONTEXT);
});
