import fc from 'fast-check';
import { expect, test } from 'vitest';
import { serve } from '../../../tests/servers/model-client.ts';
import { mergeCatalogs } from '../catalog-model.ts';
import { providers } from '../providers.ts';
import { listLiveModels } from './live-models.ts';
import { parseList, toCatalogModel } from './parse-list.ts';
import { searchModels } from './search.ts';
import { shippedCatalog } from './shipped.ts';

async function list(provider, data, key) {
  const server = await serve({ models: data, routes: { '/public/v1/models': { data } } });
  return listLiveModels({ provider, baseUrl: server.baseUrl }, { key }, new AbortController().signal);
}
const ids = (models) => models.map(({ id }) => id);

test.each(providers.filter(({ catalog }) => catalog))('$name ships a list', async ({ id }) => {
  const models = await shippedCatalog(id);
  expect(models.length).toBeGreaterThan(0);
  expect(models.filter((model) => !(model.contextTokens >= 2048) || model.price?.input < 0)).toEqual([]);
});

test.each([
  [
    'openrouter',
    {
      name: 'M',
      context_length: 8000,
      pricing: { prompt: '0.0000003', completion: '0.000015' },
      supported_parameters: ['tools'],
      architecture: { input_modalities: ['text', 'image'] },
    },
    {
      name: 'M',
      contextTokens: 8000,
      price: { input: 0.3, output: 15 },
      tools: true,
      thinking: false,
      vision: true,
    },
  ],
  ['openrouter', { pricing: { prompt: '-1', completion: '-1' }, context_length: null }, {}],
  [
    'anthropic',
    {
      display_name: 'M',
      type: 'model',
      max_input_tokens: 200000,
      max_tokens: 64000,
      capabilities: { image_input: { supported: true }, thinking: { supported: false } },
    },
    { name: 'M', contextTokens: 200000, maxOutputTokens: 64000, vision: true, thinking: false },
  ],
  ['gemini', { id: 'models/m', owned_by: 'google' }, {}],
  ['groq', { context_window: 131072 }, { contextTokens: 131072 }],
  [
    'cerebras',
    { limits: { max_context_length: 65536 }, capabilities: { tools: true } },
    { contextTokens: 65536, tools: true },
  ],
  [
    'vercel',
    { pricing: { input: '0.000001', output: '0.000002' }, tags: ['tool-use'] },
    { price: { input: 1, output: 2 }, tools: true },
  ],
  ['custom', { pricing: { input: 0.88, output: 0.88 } }, { price: { input: 0.88, output: 0.88 } }],
  [
    'llm7',
    {
      context_window: { tokens: 9000 },
      pricing: { input: 0.5, output: 4.5, unit: '1M tokens' },
      reasoning: true,
    },
    { contextTokens: 9000, price: { input: 0.5, output: 4.5 }, thinking: true },
  ],
])("%s's list is understood", async (provider, entry, facts) => {
  expect(await list(provider, [{ id: 'm', ...entry }], 'key')).toEqual([{ id: 'm', name: 'm', ...facts }]);
});

test('models that cannot chat, are shut down, repeat or are malformed are left out', async () => {
  const data = [
    { id: 'gpt' },
    { id: 'gpt' },
    { id: 'text-embedding-3' },
    { id: 'gpt-image-1' },
    { id: 'old', shutdown_date: '2020-01-01' },
    { id: 7 },
    null,
  ];
  expect(ids(await list('openai', data))).toEqual(['gpt']);
});

test.each([5000, 5001])('of a list of %i models, the first 5,000 are kept', (length) => {
  const entries = parseList(Array.from({ length }, (_, n) => ({ id: `m${n + 1}` })));
  expect([entries.length, entries.at(-1).id]).toEqual([5000, 'm5000']);
});

test('whatever an entry holds beside its id, it gives a model whose figures can be used', () => {
  const odd = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.constantFrom(-1, 0.5, '1e999', '0.1', ''));
  const fields =
    'name context_length context_window max_input_tokens max_tokens meta limits pricing capabilities tags';
  const inner = fc.dictionary(fc.constantFrom('n_ctx', 'tokens', 'prompt', 'completion', 'tools'), odd);
  const entries = fc.dictionary(fc.constantFrom(...fields.split(' ')), fc.oneof(odd, inner));
  fc.assert(
    fc.property(entries, (entry) => {
      const [{ name, contextTokens = 1, maxOutputTokens = 1, price }] = parseList([
        { ...entry, id: 'm' },
      ]).map(toCatalogModel);
      expect(name).toMatch(/./s);
      expect(
        [contextTokens, maxOutputTokens].filter((size) => !(Number.isInteger(size) && size > 0)),
      ).toEqual([]);
      expect(Object.values(price ?? {}).filter((rate) => !(Number.isFinite(rate) && rate >= 0))).toEqual([]);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test('with no key, only what a free provider serves anonymously is listed', async () => {
  const tiers = [
    { id: 'a', tier: 'turbo' },
    { id: 'b', tier: 'pro' },
  ];
  expect(ids(await list('llm7', tiers))).toEqual(['a']);
  expect(ids(await list('llm7', tiers, 'key'))).toEqual(['a', 'b']);
  expect(
    ids(
      await list('kilo', [
        { id: 'a', isFree: false },
        { id: 'b', isFree: true },
      ]),
    ),
  ).toEqual(['b']);
});

test("Zen's free models, which refuse other clients, are never listed", async () => {
  expect(ids(await list('zen', [{ id: 'kimi' }, { id: 'kimi-free' }], 'key'))).toEqual(['kimi']);
  expect((await shippedCatalog('zen')).filter((model) => !model.price?.input)).toEqual([]);
});

test('the live list says what exists, and the shipped one fills in facts', () => {
  const known = [
    { id: 'a', name: 'Model A', contextTokens: 1, vision: true },
    { id: 'gone', name: 'Gone' },
  ];
  const live = [
    { id: 'a', name: 'a', contextTokens: 2, vision: undefined },
    { id: 'new', name: 'new' },
  ];
  expect(mergeCatalogs(known, live)).toEqual([
    { id: 'a', name: 'Model A', contextTokens: 2, vision: true },
    live[1],
  ]);
  expect(mergeCatalogs(known, undefined)).toEqual(known);
});

test.each([
  ['', ['openai/gpt-5-mini', 'x']],
  ['gpt5', ['openai/gpt-5-mini']],
  ['MINI openai', ['openai/gpt-5-mini']],
  ['sonnet 4.6', ['x']],
  ['opus', []],
])('a search for %j', (query, found) => {
  const models = [
    { id: 'openai/gpt-5-mini', name: 'GPT-5 Mini' },
    { id: 'x', name: 'Claude Sonnet 4.6' },
  ];
  expect(ids(searchModels(models, query))).toEqual(found);
});
