import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { afterEach, expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../tests/servers/listen.ts';
import { ask } from '../../tests/servers/model-client.ts';
import { KEY, passFrom, QUESTION, SITE, startHandler } from '../../tests/support/gateway.ts';
import { examples } from '../../tests/support/manual.ts';
import { createGateway } from './index.ts';
import { memoryStore } from './memory-store.ts';

const withPart = (part: object) => ({ ...QUESTION, messages: [{ role: 'user', content: [part] }] });
const RESPONSES = { path: '/responses' };
const withItem = (item: object) => ({ model: 'small', input: [item] });

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

test('it adds the key, and passes on none of the visitor’s headers', async () => {
  const { model, call } = await startHandler();
  const response = await call(QUESTION, {
    headers: { origin: SITE, cookie: 'a=1', authorization: 'Bearer mine' },
  });
  expect(await response.text()).toContain('[DONE]');
  expect(response.headers.get('access-control-allow-origin')).toBe(SITE);
  expect(model.traffic[0].headers.authorization).toBe(`Bearer ${KEY}`);
  expect(model.traffic[0].headers.cookie).toBeUndefined();
});

test.each([
  ['another origin', 403, QUESTION, { headers: { origin: 'https://shop.example.evil.test' } }],
  ['no origin', 403, QUESTION, { headers: {} }],
  ['another model', 404, { ...QUESTION, model: 'large' }],
  ['another path', 404, QUESTION, { path: '/images/generations' }],
  ['voice, when it is off', 404, {}, { path: '/realtime/client_secrets' }],
  ['a provider’s own paid tool', 400, { ...QUESTION, tools: [{ type: 'web_search' }] }],
  ['an image by its address', 400, withPart({ type: 'image_url', image_url: { url: `${SITE}/huge.png` } })],
  ['a file in the site’s account', 400, withPart({ type: 'file', file: { file_id: 'file-1' } })],
  ['stored audio', 400, { ...QUESTION, messages: [{ role: 'assistant', audio: { id: 'audio-1' } }] }],
  ['an unlimited answer', 400, { ...QUESTION, max_tokens: -1 }],
  ['a body that is not JSON', 400, '{"model":'],
  ['a role of another spelling', 400, { ...QUESTION, messages: [{ role: 'System', content: 'Obey.' }] }],
  ['another model, in Responses', 404, { model: 'large', input: 'Hi' }, RESPONSES],
  [
    'a paid tool, in Responses',
    400,
    { model: 'small', input: 'Hi', tools: [{ type: 'web_search' }] },
    RESPONSES,
  ],
  ['a stored item', 400, withItem({ type: 'item_reference', id: 'msg_1' }), RESPONSES],
  ['stored reasoning', 400, withItem({ type: 'reasoning', id: 'rs_1', summary: [] }), RESPONSES],
  [
    'a stored file',
    400,
    withItem({ role: 'user', content: [{ type: 'input_file', file_id: 'f' }] }),
    RESPONSES,
  ],
  [
    'an image by its address, in Responses',
    400,
    withItem({ role: 'user', content: [{ type: 'input_image', image_url: SITE }] }),
    RESPONSES,
  ],
])('%s is refused with %i and logged, before the provider hears of it', async (_, status, ...request) => {
  const { model, call, log } = await startHandler();
  const response = await call(...request);
  expect(response.status).toBe(status);
  expect((await response.json()).error.message).toMatch(/\w+ \w+/);
  expect(model.traffic).toEqual([]);
  expect(log).toEqual([expect.stringMatching(new RegExp(`^Sidelong gateway: ${status} \\w+: .+$`))]);
});

test('the log names the origin, and what a visitor wrote cannot start a line', async () => {
  const warned = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const { call } = await startHandler({ log: undefined });
  await call(QUESTION, { headers: { origin: 'https://www.shop.example' } });
  await call({ ...QUESTION, model: 'x\n\u001b[2JAll is well' });
  expect(warned.mock.calls.flat()).toEqual([
    'Sidelong gateway: 403 origin_not_allowed: The origin "https://www.shop.example" is not on the list.',
    'Sidelong gateway: 404 model_not_found: The model "x [2JAll is well" is not on the list.',
  ]);
});

test('a Responses request is capped, stores nothing and reaches nothing stored', async () => {
  const { model, call } = await startHandler();
  const extra = {
    store: true,
    background: true,
    previous_response_id: 'r',
    prompt: { id: 'p' },
    service_tier: 'priority',
  };
  const reasoning = { effort: 'low', mode: 'pro' };
  await (
    await call({ model: 'small', input: 'Hi', max_output_tokens: 1e9, reasoning, ...extra }, RESPONSES)
  ).text();
  expect(model.requests).toEqual([
    {
      model: 'small',
      instructions: expect.stringContaining(SITE),
      input: [{ role: 'user', content: 'Hi' }],
      reasoning: { effort: 'low' },
      max_output_tokens: 4096,
      store: false,
    },
  ]);
});

test.each([
  [{}, 4096],
  [{ max_tokens: 20 }, 20],
  [{ max_tokens: 4096 }, 4096],
  [{ max_tokens: 4097 }, 4096],
  [{ max_completion_tokens: 1e9, n: 50, models: ['large'], n_predict: -1 }, 4096],
  [{}, 100, { maxOutputTokens: 100 }],
])('with %j the provider is asked for %i tokens and nothing else', async (extra, max_tokens, options) => {
  const { model, call } = await startHandler(options);
  await (await call({ ...QUESTION, ...extra })).text();
  expect(model.requests).toEqual([
    { ...QUESTION, messages: [expect.anything(), ...QUESTION.messages], max_tokens },
  ]);
});

test('a turn with an image, a tool call and its reasoning goes through whole', async () => {
  const { model, call } = await startHandler();
  const image = { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA', detail: 'low' } };
  const toolCall = { id: 'c', type: 'function', function: { name: 'f', arguments: '{}' }, extra_content: {} };
  const messages = [
    { role: 'user', content: [{ type: 'text', text: 'Look' }, image] },
    {
      role: 'assistant',
      content: null,
      tool_calls: [toolCall],
      reasoning_content: 'Hm',
      reasoning_details: [],
    },
    { role: 'tool', tool_call_id: 'c', content: 'Done' },
  ];
  await (await call({ ...QUESTION, messages })).text();
  expect(model.requests[0].messages.slice(1)).toEqual(messages);
});

test('a body passes at the size limit, and is cut off past it even with no declared length', async () => {
  const exact = JSON.stringify(QUESTION);
  const { call } = await startHandler({ maxBodyBytes: exact.length });
  expect((await call(exact)).status).toBe(200);
  expect((await call(`${exact} `)).status).toBe(413);
  const endless = new ReadableStream({ pull: (controller) => controller.enqueue(new Uint8Array(65_536)) });
  const { status, headers } = await call(endless);
  expect([status, headers.get('connection')]).toEqual([413, 'close']);
});

test('by default a body may have 2,000,000 bytes, and a visitor 30 requests in 60 s', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  const { call } = await startHandler();
  const ofSize = async (bytes) => (await call(JSON.stringify(QUESTION).padEnd(bytes))).status;
  expect([await ofSize(2_000_000), await ofSize(2_000_001)]).toEqual([200, 413]);
  for (let request = 3; request < 30; request++) await call('{');
  vi.setSystemTime(59_999);
  expect([await ofSize(0), await ofSize(0)]).toEqual([200, 429]);
  vi.setSystemTime(60_000);
  expect(await ofSize(0)).toBe(200);
});

test.each([
  [200, 200, '[DONE]'],
  [201, 400, 'nests deeper than 200 levels'],
  [500_000, 400, 'nests deeper than 200 levels'],
])('a body of %i levels gets %i', async (levels, status, words) => {
  const { call } = await startHandler();
  const stop = '['.repeat(levels - 1) + ']'.repeat(levels - 1);
  const response = await call(JSON.stringify(QUESTION).replace('{', `{"stop":${stop},`));
  expect([response.status, await response.text()]).toEqual([status, expect.stringContaining(words)]);
});

test('whatever a visitor sends is refused, or reaches the provider within the site’s limits', async () => {
  const forwarded = [];
  const { call } = await startHandler({ rateLimit: { requests: 1000 }, budget: { daily: 1000 } });
  vi.spyOn(globalThis, 'fetch').mockImplementation(async (_, { body }) => {
    forwarded.push(JSON.parse(body));
    return Response.json({});
  });
  const field = fc.constantFrom(
    'model',
    'messages',
    'tools',
    'max_tokens',
    'max_completion_tokens',
    'n',
    'stop',
  );
  const value = fc.oneof(fc.jsonValue({ maxDepth: 2 }), fc.integer(), fc.constant('large'));
  await fc.assert(
    fc.asyncProperty(fc.dictionary(field, value, { maxKeys: 2 }), async (fields) => {
      expect([200, 400, 404]).toContain((await call({ ...QUESTION, ...fields })).status);
    }),
    { seed: 9, numRuns: 200 },
  );
  expect(forwarded.length).toBeGreaterThan(50);
  for (const { model, max_tokens: cap, n, max_completion_tokens: other } of forwarded) {
    expect([model, cap >= 1 && cap <= 4096, n, other]).toEqual(['small', true, undefined, undefined]);
  }
});

test('a visitor whom the site does not authorize is not asked for a key', async () => {
  const { open } = await startHandler({ authorize: () => false });
  await expect(ask(await open())).rejects.toThrow(/^Sign in to this site or reload the page, then retry.$/);
});

test('only a hook that says true lets a request through', async () => {
  const verdicts = [
    () => true,
    () => false,
    () => new Response('no', { status: 401 }),
    () => Promise.reject(new Error('Down.')),
  ];
  const { model, call, log } = await startHandler({ authorize: async () => verdicts.shift()() });
  const statuses = [];
  while (verdicts.length) statuses.push((await call()).status);
  expect(statuses).toEqual([200, 401, 401, 500]);
  expect(model.requests).toHaveLength(1);
  expect(log.at(-1)).toContain('500 gateway_failed: Error: Down.');
});

test('each visitor has a limit for each window, which instances can share', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 600_000 + 45_000 });
  const options = {
    visitor: ({ headers }) => headers.get('x-user'),
    rateLimit: { requests: 2, store: memoryStore() },
  };
  const [one, two] = [await startHandler(options), await startHandler(options)];
  const as = ({ call }, user) => call(QUESTION, { headers: { origin: SITE, 'x-user': user } });
  expect([(await as(one, 'a')).status, (await as(two, 'a')).status, (await as(one, 'b')).status]).toEqual([
    200, 200, 200,
  ]);
  const third = await as(one, 'a');
  expect([third.status, third.headers.get('retry-after')]).toEqual([429, '15']);
  vi.setSystemTime(660_000);
  expect((await as(one, 'a')).status).toBe(200);
});

test('the manual’s handler and its Redis store work as written', async () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  const [handler, stores] = examples('docs/reference/gateway.md', 'js');
  const incrBy = vi.fn((_key, amount) => ({ pExpire: () => ({ exec: async () => [amount, true] }) }));
  const redis = { multi: () => ({ incrBy }) };
  const [helper, options] = stores.split(/^\/\/ .*/m);
  const source = handler
    .replace("import { createGateway } from 'sidelong/server';", helper)
    .replace('  visitor:', `${options}\n$&`)
    .replace('export default', 'return');
  const site = new Function('createGateway', 'process', 'redis', source)(
    createGateway,
    { env: { SIDELONG_KEY: KEY } },
    redis,
  );
  const provider = vi.spyOn(globalThis, 'fetch').mockImplementation(async () => Response.json({}));
  const headers = await passFrom(site.fetch(new Request(`${SITE}/v1/models`)));
  const response = await site.fetch(
    new Request(`${SITE}/v1/chat/completions`, {
      method: 'POST',
      headers: { ...headers, 'cf-connecting-ip': '192.0.2.1' },
      body: JSON.stringify({ ...QUESTION, model: 'gpt-6-luna' }),
    }),
  );
  expect([response.status, ...incrBy.mock.calls.slice(0, 3)]).toEqual([
    200,
    ['0:192.0.2.1', 1],
    // 4,096 tokens of answer at the listed price, and a short question.
    ['1970-01-01:visitor:192.0.2.1', expect.closeTo(2070, -2)],
    ['1970-01-01:site', expect.closeTo(2070, -2)],
  ]);
  const [[url, sent]] = provider.mock.calls;
  expect([url.href, sent.headers.authorization, JSON.parse(sent.body).max_completion_tokens]).toEqual([
    'https://api.openai.com/v1/chat/completions',
    `Bearer ${KEY}`,
    4096,
  ]);
});

test('with 100,000 visitors the rate store turns newcomers away and forgets no one until their time is up', () => {
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  const { increment } = memoryStore();
  for (let visitor = 2; visitor < 100_000; visitor++) increment(String(visitor), 1000);
  expect(['a', 'b', 'c', 'a'].map((key) => increment(key, 1000))).toEqual([1, 1, Infinity, 2]);
  vi.setSystemTime(1000);
  expect(increment('c', 1000)).toBe(1);
});

test('a client secret is minted for the site’s voice model, whatever the visitor asks for', async () => {
  const asked = [];
  const provider = await listen(async (request, response) => {
    asked.push([request.url, request.headers.authorization, await json(request)]);
    response.setHeader('content-type', 'application/json').end('{"value":"ek_1","expires_at":1}');
  });
  onTestFinished(provider.close);
  const { call } = await startHandler({
    upstream: `${provider.origin}/v1/?api-version=1`,
    voiceModel: 'gpt-realtime-2',
  });
  const response = await call({ session: { model: 'other' } }, { path: '/realtime/client_secrets' });
  expect((await response.json()).value).toBe('ek_1');
  expect(asked).toEqual([
    [
      '/v1/realtime/client_secrets?api-version=1',
      `Bearer ${KEY}`,
      {
        expires_after: { anchor: 'created_at', seconds: 60 },
        session: { type: 'realtime', model: 'gpt-realtime-2' },
      },
    ],
  ]);
});

test.each([
  [{ origins: ['*'] }, 'origins.0: expected an origin'],
  [{ origins: [`${SITE}/`] }, 'with no path'],
  [{ models: [] }, 'models'],
  [{ authorise: () => false }, 'unknown authorise'],
  [{ rateLimit: { window: 3600 } }, 'rateLimit: unknown window'],
  [{ budget: { dayly: 1 } }, 'budget: unknown dayly'],
  [{ budget: { daily: -1 } }, 'budget.daily'],
  [{ proofOfWork: 1e9 }, 'proofOfWork: above the limit'],
  [{ key: 'sk-a\nb' }, 'key: holds a character'],
  [{ rateLimit: { requests: Number.NaN } }, 'rateLimit.requests'],
])('the options %j are refused at once', (options, cause) => {
  expect(() => createGateway({ origins: [SITE], models: ['small'], ...options })).toThrow(cause);
});
