import { expect, onTestFinished, test, vi } from 'vitest';
import { afterCalls, ask, connect, rawError, weatherTool } from '../../../tests/servers/model-client.ts';
import { DEFAULT_REPLY } from '../../../tests/servers/model-server.ts';

const limited = (headers) => ({ status: 429, headers });

test('a short Retry-After is waited out, visibly', async () => {
  const { server, model } = await connect();
  server.reply(limited({ 'retry-after': '0' }), limited({ 'retry-after-ms': '5' }));
  const { events, text } = await ask(model);
  expect(events.slice(0, 2)).toMatchObject(Array(2).fill({ type: 'waiting', reason: 'retry' }));
  expect(text).toBe(DEFAULT_REPLY);
});

test.each([
  ['a limit that persists', limited({ 'retry-after': '0' }), 3, 'rate limit'],
  ['a limit with no time', limited(), 2, 'Wait a moment'],
  ['a wait just over five minutes', limited({ 'retry-after-ms': '300001' }), 1, 'Wait 6 minutes'],
  [
    'a wait given as a date',
    limited({ 'retry-after': new Date(Date.now() + 3_600_000).toUTCString() }),
    1,
    /Wait (59|60) minutes/,
  ],
  ['an overloaded server', { status: 503 }, 2, 'server error'],
  ['a crash', { status: 500 }, 1, 'server error'],
])('%s ends in an error', async (_, reply, requests, words) => {
  const { server, model } = await connect();
  server.reply(reply, reply, reply, reply);
  await expect(ask(model)).rejects.toThrow(words);
  expect(server.requests).toHaveLength(requests);
});

test.each([
  [300_000, limited({ 'retry-after': '300' })],
  [31_000, rawError(429, [{ error: { details: [{ retryDelay: '31s' }] } }])],
  [62_500, { status: 429, text: 'Rate limit reached on tokens per minute. Please try again in 1m2.5s.' }],
  [850, { status: 429, text: 'Please try again in 850ms.' }],
])('a wait of %i ms is begun, with its end, and stopping ends it', async (ms, reply) => {
  const { server, model } = await connect();
  vi.useFakeTimers({ toFake: ['Date'], now: 0 });
  onTestFinished(() => void vi.useRealTimers());
  server.reply(reply);
  const stop = new AbortController();
  const stream = model.stream(
    { system: '', messages: [{ role: 'user', text: 'Hi' }], tools: [] },
    stop.signal,
  );
  expect((await stream.next()).value).toEqual({ type: 'waiting', reason: 'retry', until: ms });
  stop.abort('stopped');
  await expect(stream.next()).rejects.toBe('stopped');
  expect(server.requests).toHaveLength(1);
});

test('a socket that closed as it was reused is tried again', async () => {
  let posts = 0;
  const flaky = (url, init) =>
    init.method === 'POST' && posts++ === 0
      ? Promise.reject(new TypeError('fetch failed'))
      : fetch(url, init);
  const { model } = await connect({}, {}, { fetch: flaky });
  expect((await ask(model)).text).toBe(DEFAULT_REPLY);
});

const twoUsers = [
  { role: 'user', text: 'One', images: ['data:image/png;base64,AAAA'] },
  { role: 'user', text: 'Two' },
];

test.each([
  [
    'custom',
    400,
    'Unrecognized request argument supplied: stream_options',
    /stream_options/,
    /"stream":true/,
  ],
  [
    'custom',
    400,
    "'max_tokens' is not supported. Use 'max_completion_tokens'.",
    /"max_tokens/,
    /"max_completion_tokens":100/,
  ],
  ['custom', 400, '`reasoning_effort` is not supported with this model', /reasoning/, /Two/],
  [
    'custom',
    500,
    'Conversation roles must alternate user/assistant',
    /"content":"Two"/,
    /One\\n\\nTwo.*AAAA/,
  ],
  ['custom', 500, 'image input is not supported - hint: provide the mmproj', /AAAA/, /cannot see images/],
  [
    'openai',
    400,
    'Your organization must be verified to generate reasoning summaries.',
    /summary/,
    /"effort":"low"/,
  ],
  [
    'anthropic',
    400,
    'adaptive thinking is not supported on this model',
    /adaptive|effort/,
    /"budget_tokens":2048/,
  ],
  ['anthropic', 400, 'cache_control: Extra inputs are not permitted', /cache_control/, /adaptive/],
  ['ollama', 400, '"x" does not support thinking', /"think"/, /num_ctx/],
])('when %s answers %i “%s”, requests adapt from then on', async (provider, status, text, gone, kept) => {
  const { server, open } = await connect({ provider, thinking: 'low' });
  server.reply({ status, text });
  for (let turn = 0; turn < 2; turn++) await ask(await open(), { messages: twoUsers, maxOutputTokens: 100 });
  const [first, ...later] = server.requests.map((body) => JSON.stringify(body));
  expect(first).toMatch(gone);
  expect(later).toHaveLength(2);
  for (const body of later) {
    expect(body).not.toMatch(gone);
    expect(body).toMatch(kept);
  }
});

const signUpTool = {
  name: 'sign_up',
  description: 'Signs up.',
  parameters: {
    $schema: 'http://json-schema.org/draft-07/schema#',
    type: 'object',
    properties: {
      'user[email]': { type: 'string' },
      tags: { type: 'array' },
      plan: { type: ['string', 'null'], enum: ['free', 'paid'] },
    },
    required: ['user[email]', 'plan'],
    anyOf: [{ required: ['tags'] }],
  },
};

test.each([
  [
    'anthropic',
    'tools.1.custom.input_schema: input_schema does not support oneOf, allOf, or anyOf at the top level',
  ],
  [
    'openai',
    "Invalid schema for function 'sign_up': In context=('properties', 'tags'), array schema missing items.",
  ],
  ['gemini', `Unknown name "$schema" at 'tools[0].function_declarations[1].parameters': Cannot find field.`],
])("when %s refuses a page's schema, the tools stay, in a plainer form", async (provider, text) => {
  const { server, model } = await connect({ provider });
  server.reply({ status: 400, text });
  expect((await ask(model, { tools: [weatherTool, signUpTool] })).text).toBe(DEFAULT_REPLY);
  const [weather, signUp] = server.requests[1].tools.map((tool) => tool.function ?? tool);
  expect(weather.description).toBe(weatherTool.description);
  expect(weather.parameters ?? weather.input_schema).toEqual(weatherTool.parameters);
  expect(signUp.description).toContain(JSON.stringify(signUpTool.parameters));
  expect(signUp.parameters ?? signUp.input_schema).toEqual({
    type: 'object',
    properties: { tags: { type: 'array', items: {} }, plan: { type: 'string', enum: ['free', 'paid'] } },
    required: ['plan'],
  });
});

test('a signature that no longer holds is dropped', async () => {
  const { server, model } = await connect({ provider: 'anthropic' });
  server.reply({ reasoning: 'Hm.', toolCalls: [{ name: 'get_weather', arguments: {} }] });
  const step = await ask(model, { tools: [weatherTool] });
  step.finish.replay = step.finish.replay.replace('signed', 'stale');
  expect((await ask(model, { tools: [weatherTool], messages: afterCalls(step) })).text).toBe(DEFAULT_REPLY);
  expect(server.requests).toHaveLength(3);
});

test('a refusal that adapting does not cure ends in an error', async () => {
  const { server, model } = await connect();
  server.reply(...Array(5).fill({ status: 400, text: 'stream_options is wrong' }));
  await expect(ask(model)).rejects.toMatchObject({ code: 'model_refused' });
  expect(server.requests).toHaveLength(2);
});

test('a model that refuses tools is remembered for it', async () => {
  const { server, model, open } = await connect();
  server.reply({ status: 400, text: 'x does not support tools' });
  await expect(ask(model, { tools: [weatherTool] })).rejects.toMatchObject({ code: 'model_no_tools' });
  expect((await open()).info.tools).toBe(false);
});

test('a gateway to a model that cannot reason with tools keeps the tools', async () => {
  const { server, model } = await connect();
  server.reply({
    status: 400,
    text: 'Function tools with reasoning_effort are not supported for gpt-6 in /v1/chat/completions.',
  });
  await ask(model, { tools: [weatherTool] });
  expect(server.requests[1]).toMatchObject({ reasoning_effort: 'none', tools: [{ type: 'function' }] });
  expect(model.info.tools).toBeUndefined();
});

test("“thinking” in a model's name is not a refusal to think", async () => {
  const { server, model } = await connect({ thinking: 'low' });
  server.reply({ status: 400, text: 'qwen3-thinking does not support tools' });
  await expect(ask(model, { tools: [weatherTool] })).rejects.toMatchObject({ code: 'model_no_tools' });
  expect(server.requests).toHaveLength(1);
});
