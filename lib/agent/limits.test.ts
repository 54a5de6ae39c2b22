import { expect, test } from 'vitest';
import { times } from '../../tests/support/limits.ts';
import { answerExtractively, summarizeExtractively } from '../features/reading/extractive/extractive.ts';
import { contentLines } from '../features/reading/extractive/summaries/candidates.ts';
import { unsupportedQuotations } from '../features/reading/passages/quotations.ts';
import { fittedPrompt, inputLimit, messageTokens } from './budget.ts';
import { compact } from './compact.ts';
import { goesInCircles } from './repeats.ts';

const info = { contextTokens: 12_500 };
const ROOM = inputLimit(info);
/** A digit is estimated as one token. */
const textOf = (tokens: number) => '7'.repeat(tokens);
const pageOf = (texts: string[]) => ({
  title: 'Harbour',
  url: 'https://a.example/',
  passages: texts.map((markdown) => ({ markdown })),
  gaps: [],
});

/** How many of the earlier turns, of these sizes, are summarized. */
async function summarized(sizes: number[]) {
  const overhead = messageTokens([{ role: 'user', text: '' }]);
  const page = { url: 'https://a.example/' };
  const earlier = sizes.map((size, at) => ({
    role: 'user',
    id: at + 1,
    page,
    text: textOf(size - overhead),
  }));
  const answer = { role: 'assistant', parts: [] };
  await compact({
    messages: () => [...earlier, { role: 'user' }, answer],
    answer: { read: () => answer, amend: (fields) => Object.assign(answer, fields), setActivity() {} },
    model: { info, stream: () => [{ type: 'text', text: 'Tides.' }, { type: 'finish' }] },
    signal: new AbortController().signal,
  });
  return answer.summary?.throughId ?? 0;
}

test('earlier turns are summarized past 60% of the room, all but the newest 20%', async () => {
  expect(await summarized([ROOM * 0.4, ROOM * 0.2])).toBe(0);
  expect(await summarized([ROOM * 0.4 + 1, ROOM * 0.2])).toBe(1);
  expect(await summarized([ROOM * 0.4, ROOM * 0.2 + 1])).toBe(2);
});

test.each([
  [0, ''],
  [1, '\n(The rest of this file did not fit.)'],
])('text files that take 60%% of the room and %i more keep that 60%%', (more, note) => {
  const [short, long] = [textOf(ROOM * 0.1), textOf(ROOM * 0.5)];
  const attachments = [long + textOf(more), short].map((text) => ({ type: 'text', text }));
  const fitted = fittedPrompt({ prompt: { attachments }, model: { info } });
  expect(fitted.attachments.map(({ text }) => text)).toEqual([long + note, short]);
});

test.each([
  [3, true],
  [4, false],
])('the same %i steps, four times running, go in circles: %s', (length, circles) => {
  expect(goesInCircles(times(4 * length, (at) => [{ name: `step${at % length}` }]))).toBe(circles);
});

test.each([
  ['never said this', false],
  ['never said this much', true],
])('a quotation is checked from four words on, and “%s” is flagged: %s', (words, flagged) => {
  expect(unsupportedQuotations(`She “${words}”.`, ['The tide turns.'])).toEqual(flagged ? [words] : []);
});

test('a summary with no model has seven sentences, however many it could pick', () => {
  const sentence = (n) => `The harbour ${times(12, (i) => `w${n}x${i}`).join(' ')}.`;
  expect(summarizeExtractively(pageOf(times(100, sentence)), []).markdown.match(/^- /gm)).toHaveLength(7);
});

test.each([4, 5])('of %i sentences that match a question, four are given', async (count) => {
  const page = pageOf(times(count, (n) => `The ferry leaves from berth ${n}.`));
  expect((await answerExtractively(page, 'ferry berth', [])).markdown.match(/^> /gm)).toHaveLength(4);
});

test.each([
  [200_000, 200],
  [400_000, 210],
])('of a page of %i characters, %i passages of 1,000 are ranked', (length, ranked) => {
  const lines = contentLines(pageOf(Array(length / 1000).fill('x'.repeat(1000))));
  expect(lines).toHaveLength(ranked);
  expect(lines.at(-1).index).toBe(length / 1000 - 1);
});
