import { describe, expect, it } from 'vitest';
import { gate } from '../../../tests/support/chat.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { findCited, resultsIn } from './passages/citations.ts';
import { receipts } from './passages/receipts.ts';

const SUMMARIZE = { text: 'Summarize this page', intent: 'summarize' } as const;
const paragraph = (i: number) =>
  `Fact ${i} is that the harbour was dredged again in the spring of that year.`;
const lastText = (request) => request.messages.at(-1).content;

async function setUp(paragraphs: number, contextTokens = 4000, gaps = []) {
  const passages = Array.from({ length: paragraphs }, (_, i) => ({ markdown: paragraph(i + 1) }));
  const { host, model, openView } = await startHost({
    pages: { read: async ({ title, url }) => ({ title, url, passages, gaps }) },
  });
  await host.settings.update({ model: { baseUrl: model.baseUrl, id: 'test-model', contextTokens } });
  const view = await openView();
  const answer = () => view.state().conversation.messages.at(-1);
  const results = () => resultsIn(view.state().conversation.messages);
  return {
    host,
    model,
    view,
    answer,
    results,
    receipt: () => receipts(results(), results(), '')[0],
    async summarize() {
      await view.request('chat.send', SUMMARIZE);
      await view.idle();
    },
    async replyWith(choice: 'yes' | 'no') {
      await expect.poll(() => view.state().run?.question).toBeDefined();
      const { id, requests } = view.state().run.question;
      expect(model.requests).toEqual([]);
      await view.request('chat.reply', { id, reply: { choice } });
      await view.idle();
      return requests;
    },
  };
}

describe('summarizing a page that does not fit', () => {
  it('sends every passage once, then only the notes, whose citations still lead to the page', async () => {
    const { model, summarize, results, receipt, view } = await setUp(200);
    model.reply('First notes [1].', 'Second notes [100].', 'Third notes [200].', 'It was dredged [200].');
    await summarize();

    const sent = model.requests.map(lastText);
    expect(sent).toHaveLength(4);
    expect(sent.join().match(/Fact \d+ /g)).toEqual(Array.from({ length: 200 }, (_, i) => `Fact ${i + 1} `));
    expect(sent[3]).toContain('First notes [1].\n\nSecond notes [100].\n\nThird notes [200].');
    expect(view.texts().at(-1)).toBe('It was dredged [200].');
    expect(findCited(results(), 200).passage.markdown).toBe(paragraph(200));
    expect(receipt()).toMatchObject({ percent: 100, leftOut: 0, bySection: true });
    for (const text of sent.slice(0, 3)) expect(receipt().texts[0]).toContain(text);
  });

  it('asks before many requests, and makes as many as it said', async () => {
    const { model, view, replyWith } = await setUp(900);
    await view.request('chat.send', SUMMARIZE);
    const announced = await replyWith('yes');
    expect(announced).toBeGreaterThan(5);
    expect(model.requests).toHaveLength(announced);
  });

  it('makes five requests unasked, and asks before six', async () => {
    const five = await setUp(300);
    await five.summarize();
    expect(five.model.requests).toHaveLength(5);
    const six = await setUp(440);
    await six.view.request('chat.send', SUMMARIZE);
    expect(await six.replyWith('no')).toBe(6);
  });

  it('summarizes the start when the user declines, and the receipt says so', async () => {
    const { model, view, replyWith, receipt } = await setUp(900);
    await view.request('chat.send', SUMMARIZE);
    await replyWith('no');
    expect(model.requests).toHaveLength(1);
    const sent = lastText(model.requests[0]).match(/Fact \d+ /g).length;
    expect(receipt()).toMatchObject({ leftOut: 900 - sent, percent: Math.ceil((sent / 900) * 100) });
  });

  it('condenses notes that do not fit together', async () => {
    const { model, view, replyWith, answer } = await setUp(600, 2000);
    model.reply(...Array(200).fill('A wordy note. '.repeat(60)));
    await view.request('chat.send', SUMMARIZE);
    await replyWith('yes');
    expect(answer().status).toBe('done');
    expect(model.requests.filter((request) => lastText(request).includes('wordy')).length).toBeGreaterThan(1);
    for (const { messages } of model.requests) expect(JSON.stringify(messages).length / 4).toBeLessThan(2000);
  });

  it('shows progress, stops, and on Retry pays only for what is missing', async () => {
    const { model, view, answer, receipt } = await setUp(200);
    model.reply('First notes.', { text: 'Second', hold: gate().hold });
    await view.request('chat.send', SUMMARIZE);
    await expect.poll(() => model.requests.length).toBe(2);
    expect(view.state().run.activity).toEqual({ kind: 'sections', progress: 0.25 });
    await view.request('chat.stop');
    await view.idle();
    expect(answer().status).toBe('stopped');
    expect(receipt().percent).toBeLessThan(100);

    await view.request('chat.retry');
    await view.idle();
    expect(model.requests).toHaveLength(5);
    expect(lastText(model.requests[4])).toContain('First notes.');
  });

  it('pays for no notes again when the same page is summarized twice', async () => {
    const { model, summarize } = await setUp(200);
    await summarize();
    const first = model.requests.length;
    await summarize();
    expect(model.requests.length - first).toBe(1);
  });

  it('still covers the whole page when the context is smaller than was thought', async () => {
    const { model, summarize, answer, receipt } = await setUp(200, 100_000);
    model.reply({ status: 400, text: "This model's maximum context length is 4096 tokens." });
    await summarize();
    expect(answer().status).toBe('done');
    expect(receipt()).toMatchObject({ percent: 100, bySection: true });
  });
});

describe('a summary that would mislead', () => {
  it('is not asked for when there is no text', async () => {
    const { model, summarize, results } = await setUp(0, 4000, [
      { code: 'scan', message: 'This PDF is a scan.' },
    ]);
    await summarize();
    expect(model.requests).toEqual([]);
    expect(results()).toMatchObject([
      { errorCode: 'no_text', text: 'There is no text to read. This PDF is a scan.' },
    ]);
  });

  it.each([
    ['another tab is in front', 'https://a.example/second', /URL: https:\/\/a.example\/second/],
    ['its tab has moved on', 'https://a.example/third', undefined],
  ])('keeps to the page that it was queued on when %s', async (_, urlNow, sent) => {
    const tab = { id: 1, windowId: 1, url: 'https://a.example/second', title: 'Now', incognito: false };
    const { model, openView } = await startHost({
      pages: {
        list: async () => [{ ...tab }],
        front: async () => ({ ...tab, id: 2, url: 'https://bank.example/' }),
      },
    });
    const view = await openView();
    const { hold, release } = gate();
    model.reply({ text: 'Busy', hold });
    await view.request('chat.send', { text: 'Hello' });
    await view.goTo('https://a.example/second');
    await view.request('chat.send', SUMMARIZE);
    tab.url = urlNow;
    release();
    await expect.poll(() => view.state().conversation.messages[3]?.status).toBe('done');
    const [result] = resultsIn(view.state().conversation.messages);
    expect(result.errorCode).toBe(sent ? undefined : 'page_changed');
    expect(model.requests.slice(1).map(lastText)).toEqual(sent ? [expect.stringMatching(sent)] : []);
  });

  it('is not retried on another page', async () => {
    const { model, view, summarize, answer } = await setUp(3);
    await summarize();
    await view.goTo('https://a.example/other');
    await view.request('chat.retry');
    await view.idle();
    expect(answer().failure.code).toBe('page_changed');
    expect(model.requests).toHaveLength(1);
  });
});
