import { afterEach, expect, test, vi } from 'vitest';
import { A, call, startBench } from '../../tests/support/tool-bench.ts';
import { estimateTokens } from '../base/tokens.ts';
import { anyObject } from './arguments.ts';
import { boundResult } from './bound.ts';
import { awaitPace } from './pacing.ts';
import { redact } from './redact.ts';
import { TimeLimit } from './time-limit.ts';

afterEach(() => vi.useRealTimers());

const PNG = 'data:image/png;base64,';
const nested = (depth) => call('look', { steps: depth ? [nested(depth - 1)] : [] });

test('a turn may end on its 30th request', async () => {
  const { turn, answer, model } = await startBench();
  await turn(Array.from({ length: 29 }, (_, n) => call('look', { n })));
  expect([answer().status, model.requests.length]).toEqual(['done', 30]);
});

test('a step may come three times running', async () => {
  const { turn, answer } = await startBench();
  await turn(Array(3).fill(call('look')));
  expect(answer().status).toBe('done');
});

test('a step makes 32 calls, and the 33rd is named as not run', async () => {
  const { turn, ran, results } = await startBench();
  await turn([Array(33).fill(call('look'))]);
  expect(ran).toHaveLength(32);
  expect(results()[32].text).toContain('at most 32 calls');
});

test.for([4, 5])('steps nest 4 deep, of %i', async (depth) => {
  const { turn, ran, results } = await startBench();
  await turn([nested(depth)]);
  expect(ran).toHaveLength(5);
  expect(results()[0].text.includes('invalid_input')).toBe(depth === 5);
});

test('a call has 60 s', () => {
  vi.useFakeTimers();
  const { signal } = new TimeLimit({ name: 'slow' }, new AbortController());
  vi.advanceTimersByTime(59_999);
  expect(signal.aborted).toBe(false);
  vi.advanceTimersByTime(1);
  expect(signal.reason.message).toBe('slow did not finish within 60 s.');
});

test.for([
  ['result', 24_000, {}],
  ['failure', 2000, { errorCode: 'broken' }],
])('a %s holds %i tokens', ([, limit, fields]) => {
  const text = '7'.repeat(limit);
  expect(estimateTokens(text)).toBe(limit);
  expect(boundResult({ content: text, ...fields }, 1e6).text).toBe(text);
  expect(boundResult({ content: `${text}7`, ...fields }, 1e6).text).toBe(
    `${text}\n(Cut after ${limit} of ${limit + 1} characters. Ask for less.)`,
  );
});

test.for([
  ['images', 4, (count) => Array(count).fill(PNG)],
  ['characters in an image', 5_000_000, (size) => [PNG.padEnd(size, 'A')]],
])('a result holds so many %s: %i', ([, limit, imagesOf]) => {
  expect(boundResult({ content: 'Seen', images: imagesOf(limit) }, 1e6)).toEqual({
    text: 'Seen',
    images: imagesOf(limit),
  });
  const { text, images = [] } = boundResult({ content: 'Seen', images: imagesOf(limit + 1) }, 1e6);
  expect(text).toContain('Images were left out');
  expect(images).toHaveLength(imagesOf(limit + 1).length - 1);
});

test('an approval shows 300,000 characters, and more are not sent', async () => {
  const typing = (size) => ({
    name: `type${size}`,
    description: '',
    args: anyObject,
    plan: async (_, run) => ({
      effect: {
        access: 'act',
        tab: await run.tab(),
        summary: 'Type',
        sends: { to: A, text: 'x'.repeat(size) },
      },
      run: async () => ({ content: 'Typed' }),
    }),
  });
  const { turn, results } = await startBench({ tools: [typing(300_000), typing(300_001)] });
  const asked = await turn([call('type300000'), call('type300001')], 'yes', 'yes');
  expect(asked.map(({ text }) => text.length)).toEqual([300_000]);
  expect(results()).toMatchObject([{ text: 'Typed' }, { errorCode: 'payload_too_large' }]);
});

test.for([300, 301])('an approval’s title of %i characters shows 300', async (size) => {
  const { turn } = await startBench();
  const [{ summary }] = await turn([call('click', { effect: { summary: 'x'.repeat(size) } })]);
  expect(summary).toHaveLength(300);
});

test('a reason for Deny holds 2,000 characters', async () => {
  const { begin, nextQuestion, reply, finish, results } = await startBench();
  await begin([call('click')]);
  await nextQuestion();
  await expect(reply('no', 'x'.repeat(2001))).rejects.toThrow('above the limit of 2000');
  await reply('no', 'x'.repeat(2000));
  await finish();
  expect(results()[0].text).toContain('x'.repeat(2000));
});

test('the pace is 500 ms, and can be set from 0 to 10,000', async () => {
  const { turn, results, host } = await startBench({ driver: {} });
  vi.useFakeTimers();
  const waits = Promise.all([1, 1, 2].map((tabId) => awaitPace({ host }, tabId)));
  await vi.advanceTimersByTimeAsync(500);
  expect(await waits).toEqual([0, 500, 0]);
  vi.useRealTimers();

  await turn([
    [-1, 0, 10_000, 10_001].map((ms) => call('runtime_configure_pacing', { min_interval_ms: ms })),
  ]);
  expect(results().map(({ errorCode }) => errorCode)).toEqual([
    'invalid_input',
    undefined,
    undefined,
    'invalid_input',
  ]);
});

test('a field of the log is cut at about 2,000 characters', () => {
  const words = 'ebb '.repeat(498);
  expect(redact(words, [])).toBe(words);
  expect(redact(words.padEnd(2001, '.'), [])).toBe(`${words}…`);
});
