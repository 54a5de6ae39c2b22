import { expect, test } from 'vitest';
import { startHost } from '../../tests/support/test-host.ts';
import { kindOfMessage } from './message-kind.ts';

test.each([
  ['Could you please rename the second flow?', 'task'],
  ['In the grid, set the price to 5', 'task'],
  ['How do I delete a row?', 'question'],
  ['营业时间是几点？', 'question'],
  ['Trag mich für Montag ein', 'unclear'],
  ['Thanks!', 'greeting'],
])('%s is taken as a %s', (text, kind) => expect(kindOfMessage(text)).toBe(kind));

async function firstRequest(question: string, passages: number, settings = {}) {
  const text = (at) => ({ markdown: `The harbour dredger worked on berth ${at} until the evening.` });
  const read = async ({ title, url }) => ({
    title,
    url,
    passages: Array.from({ length: passages }, (_, at) => text(at)),
    gaps: [],
  });
  const { host, model, openView } = await startHost({ pages: { read } });
  await host.settings.update(settings);
  await (await openView()).ask(question);
  return model.requests[0].messages[1].content;
}

test.each([
  ['a small page', 'Who wrote Hamlet?', 3, true],
  ['a large page that is named', 'What is this article about?', 400, true],
  ['a large page with its words', 'Where did the dredger work in the evening?', 400, true],
  ['a large page on something else', 'Who wrote Hamlet?', 400, false],
])(
  'beside %s, the first request names it, and for "%s" (%i passages) holds it: %s',
  async (_, question, passages, holds) => {
    const sent = await firstRequest(question, passages);
    expect(sent).toMatch(/A page\n(?:URL: )?https:\/\/a.example\/page/);
    expect(sent.includes('harbour dredger')).toBe(holds);
  },
);

test('the first request holds nothing of a site that is never read', async () => {
  expect(await firstRequest('What is this page?', 3, { neverRead: ['https://a.example'] })).toBe(
    'What is this page?',
  );
});
