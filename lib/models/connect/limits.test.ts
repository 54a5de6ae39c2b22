import { expect, onTestFinished, test, vi } from 'vitest';
import { chunk, rawStream } from '../../../tests/servers/model-client.ts';
import { fakeClock } from '../../../tests/support/clock.ts';
import { sleep } from '../../base/async.ts';
import { attempt } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { modelChoiceSchema } from '../../store/model-choice.ts';
import { refuseCutPrompt } from '../adapters/silent-cut.ts';
import { listLiveModels } from '../catalog/live-models.ts';
import { resolveEndpoint } from '../endpoint.ts';
import { openModel } from './open-model.ts';
import { explainBlock } from './reachability.ts';
import { testConnection } from './test-connection.ts';

const { signal } = new AbortController();

/** What is learned of a model outlives a test, so each has its own. */
const newChoice = (provider = 'custom') => ({ provider, id: newId(), baseUrl: 'http://127.0.0.1:9/v1' });
const listing = ({ id }) => Response.json({ data: [{ id, context_length: 5000 }] });

/** Runs `work` on a fake clock, with a `fetch` that gives `answer` after `ms`. */
function withDelay(ms: number, answer: () => Response, work: (fetch) => Promise<unknown>) {
  const pass = fakeClock();
  return work(async (_, init) => {
    await Promise.all([sleep(ms, init.signal), pass(ms)]);
    return answer();
  });
}

test.each([
  ['custom', 1499, 5000],
  ['custom', 1500, 32_768],
  ['llamacpp', 1500, 16_384],
])('a %s server that lists its model after %i ms gives a context of %i', async (provider, ms, tokens) => {
  const choice = newChoice(provider);
  const model = await withDelay(
    ms,
    () => listing(choice),
    (fetch) => openModel(choice, { fetch }),
  );
  expect(model.info.contextTokens).toBe(tokens);
});

test.each([
  ['answered', 599_999, 1],
  ['answered', 600_000, 2],
  ['was down', 4999, 1],
  ['was down', 5000, 2],
])('a server that %s has after %i ms been asked %i times', async (state, ms, times) => {
  const pass = fakeClock();
  const choice = newChoice();
  const fetch = vi.fn(async () => (state === 'answered' ? listing(choice) : Promise.reject(new TypeError())));
  await openModel(choice, { fetch });
  await pass(ms);
  await openModel(choice, { fetch });
  expect(fetch).toHaveBeenCalledTimes(times);
});

test.each([
  [9999, { ok: true }],
  [10_000, { failure: { code: 'model_unreachable' } }],
])('a list of models that takes %i ms gives %j', async (ms, outcome) => {
  const choice = newChoice();
  const list = (fetch) => attempt(() => listLiveModels(choice, { fetch }, signal));
  expect(await withDelay(ms, () => listing(choice), list)).toMatchObject(outcome);
});

test.each([
  [89_999, 'Connected.'],
  [90_000, 'gave no answer in 90 s'],
])('a connection test that takes %i ms says “%s”', async (ms, words) => {
  const choice = newChoice();
  const answer = () => new Response(rawStream(chunk({ content: 'OK' }, 'stop')).raw);
  const check = (fetch) => testConnection(choice, { fetch, catalog: async () => [choice] }, signal);
  expect((await withDelay(ms, answer, check)).message).toContain(words);
});

test.each([
  [2999, expect.stringContaining('CORS')],
  [3000, undefined],
])('a blocked server that answers after %i ms is explained as %s', async (ms, explanation) => {
  onTestFinished(() => vi.unstubAllGlobals());
  vi.stubGlobal('location', new URL('http://a.example'));
  function explain(fetch) {
    vi.stubGlobal('fetch', fetch);
    return explainBlock(resolveEndpoint(newChoice(), {}), signal);
  }
  expect(await withDelay(ms, () => new Response(), explain)).toEqual(explanation);
});

/** Whether a prompt of 10,000 tokens counts as cut, when Ollama names the size that it loaded after `ms`. */
async function cutTo(counted: number, loaded: number | undefined, ms = 0) {
  const info = newChoice();
  const request = { system: 'word'.repeat(10_000), messages: [] };
  const running = () => Response.json({ models: [{ name: info.id, context_length: loaded }] });
  const check = (fetch) =>
    refuseCutPrompt({ endpoint: resolveEndpoint(info, { fetch }), info, request }, counted);
  return withDelay(ms, running, check).catch(({ contextTokens }) => contextTokens);
}

test.each([
  [1499, 4096],
  [1500, undefined],
])('an Ollama that names its size after %i ms confirms a cut to %s', async (ms, tokens) => {
  expect(await cutTo(900, 4096, ms)).toBe(tokens);
});

test.each([
  [900, 9999, 9999],
  [900, 10_000, undefined],
  [16_383, 16_384, undefined],
  [16_384, 16_384, 16_384],
  [1024, undefined, undefined],
  [2048, undefined, 2048],
  [2049, undefined, undefined],
])('a count of %i, with a loaded size of %s, shows a cut to %s', async (counted, loaded, tokens) => {
  expect(await cutTo(counted, loaded)).toBe(tokens);
});

test('a context size is at least 512', () => {
  const accepts = (contextTokens) => modelChoiceSchema.safeParse({ id: 'm', contextTokens }).success;
  expect([512, 511].map(accepts)).toEqual([true, false]);
});
