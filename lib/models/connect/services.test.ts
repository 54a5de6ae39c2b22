// What single providers ask for or say, beyond their wire API.
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  afterCalls,
  ask,
  chunk,
  connect,
  rawStream,
  serve,
  weatherTool,
} from '../../../tests/servers/model-client.ts';
import { DEFAULT_REPLY } from '../../../tests/servers/model-server.ts';
import { anthropic, openRouter } from '../../../tests/servers/model-services.ts';
import { PAGES, readPage } from '../../../tests/support/manual.ts';
import { models as listedByOpenai } from '../catalog/openai.generated.ts';
import { shippedCatalog } from '../catalog/shipped.ts';
import { testConnection } from './test-connection.ts';

const { signal } = new AbortController();
const CALL = { toolCalls: [{ name: 'get_weather', arguments: { city: 'Oslo' } }] };

describe('OpenRouter', () => {
  const open = (account, choice = {}) =>
    connect(
      { provider: 'openrouter', id: 'anthropic/claude-haiku-5.5', ...choice },
      { service: openRouter(account) },
    );

  test.each([
    [40_000, [32_768]],
    [2000, [32_768, 1800]],
  ])('a balance that affords %i tokens is answered', async (affords, limits) => {
    const { server, model } = await open({ affords });
    expect((await ask(model)).text).toBe(DEFAULT_REPLY);
    expect(server.requests.map(({ max_tokens }) => max_tokens)).toEqual(limits);
  });

  test('one that affords next to nothing is out of credit', async () => {
    await expect(ask((await open({ affords: 300 })).model)).rejects.toMatchObject({ code: 'model_quota' });
  });

  test('the limit fits in the context beside a long prompt', async () => {
    const { model } = await open({ affords: 1e6, contextTokens: 16_000 }, { contextTokens: 16_000 });
    expect((await ask(model, { system: 'word '.repeat(10_000) })).text).toBe(DEFAULT_REPLY);
  });

  test('Anthropic’s models are asked to cache, unless a route refuses that, and others are not', async () => {
    const [claude, other] = [
      await open({ affords: 1e6 }),
      await open({ affords: 1e6 }, { id: 'openai/gpt-6-luna' }),
    ];
    claude.server.reply({ status: 400, text: 'Unknown field cache_control.' });
    for (const { model } of [claude, other]) await ask(model);
    expect([...claude.server.requests, ...other.server.requests].map((body) => body.cache_control)).toEqual([
      { type: 'ephemeral' },
      undefined,
      undefined,
    ]);
  });
});

test.each([
  ['content_filter: RECITATION', 'stopped the answer for quoting too much'],
  ['content_filter: PROHIBITED_CONTENT', 'content filter stopped the answer.'],
  ['function_call_filter: MALFORMED_FUNCTION_CALL', 'server error'],
])('Gemini’s finish "%s" is no complete answer', async (reason, words) => {
  const { server, model } = await connect({ provider: 'gemini' });
  server.reply(rawStream(chunk({ content: 'It was the best of' }), chunk({}, reason)));
  await expect(ask(model)).rejects.toThrow(words);
});

describe('Anthropic', () => {
  async function report(account, workspace = undefined) {
    const { baseUrl } = await serve({ service: anthropic(account) });
    return testConnection(
      { provider: 'anthropic', id: 'claude-haiku-5-5', baseUrl, workspace },
      { key: 'sk-ant-1' },
      signal,
    );
  }

  test('a key that needs a workspace says so, and works with its id', async () => {
    const account = { workspace: 'wrkspc_1' };
    for (const given of [undefined, 'Default'])
      expect((await report(account, given)).message).toContain('needs the ID of a workspace');
    expect([(await report(account, ' wrkspc_1 ')).ok, (await report({}, '')).ok]).toEqual([true, true]);
  });

  test('an organization that forbids browsers is not told that its key is wrong', async () => {
    expect((await report({ browsers: false })).message).toMatch(
      /^Your Anthropic organization forbids calls from a browser/,
    );
  });

  test.each([
    ['claude-sonnet-5', undefined, 32_768],
    ['claude-sonnet-5', 'high', 65_536],
    ['claude-sonnet-5', 'off', 8192],
    // It refuses to stop thinking.
    ['claude-sonnet-5-5', 'off', 32_768],
    ['claude-haiku-4-5', 'high', 64_000],
  ])('%s with thinking %s has %i tokens, so that the answer keeps its own', async (id, thinking, limit) => {
    const { server, model } = await connect({ provider: 'anthropic', id, thinking });
    await ask(model);
    expect(server.requests.at(-1).max_tokens).toBe(limit);
  });
});

describe('OpenAI', () => {
  const phases = ({ input }) =>
    input.flatMap(({ role, content, phase }) => (role === 'assistant' ? [[content, phase]] : []));

  test('each message returns with its phase, with or without tools', async () => {
    const { server, model } = await connect({ provider: 'openai', id: 'gpt-6-luna' });
    server.reply({ text: 'Let me look.', ...CALL }, 'Sunny.');
    const tools = [weatherTool];
    const messages = afterCalls(await ask(model, { tools }));
    const { text, finish } = await ask(model, { tools, messages });
    messages.push({ role: 'assistant', text, replay: finish.replay }, { role: 'user', text: 'Thanks' });
    await ask(model, { tools, messages });
    await ask(model, { messages });
    expect(phases(server.requests[2])).toEqual([
      ['Let me look.', 'commentary'],
      ['Sunny.', 'final_answer'],
    ]);
    expect(phases(server.requests[3]).at(-1)).toEqual(['Sunny.', 'final_answer']);
  });

  test('two messages of one response stay two', async () => {
    const { server, model } = await connect({ provider: 'openai', id: 'gpt-6-luna' });
    const said = [
      ['One moment. ', 'commentary'],
      ['Sunny.', 'final_answer'],
    ];
    const output = said.map(([text, phase]) => ({
      type: 'message',
      phase,
      content: [{ type: 'output_text', text }],
    }));
    server.reply(
      rawStream(...said.map(([delta]) => ({ type: 'response.output_text.delta', delta })), {
        type: 'response.completed',
        response: { output },
      }),
    );
    await ask(model, { messages: [...afterCalls(await ask(model)), { role: 'user', text: 'Thanks' }] });
    expect(phases(server.requests[1])).toEqual(said);
  });

  test('a model leaves the shipped list on the day that it shuts down', async () => {
    const { id, until } = listedByOpenai.find((model) => model.until);
    onTestFinished(() => void vi.useRealTimers());
    const listedAt = async (now) => {
      vi.setSystemTime(now);
      return (await shippedCatalog('openai')).map((model) => model.id);
    };
    const before = await listedAt(Date.parse(until) - 1);
    expect([
      before.includes(id),
      before.includes('gpt-5-mini'),
      (await listedAt(until)).includes(id),
    ]).toEqual([true, false, false]);
  });

  test('the manual’s examples name a model with no end in sight', () => {
    const named = PAGES.flatMap(
      (page) => readPage(page).match(/(?<=--model |data-model="|models: \[')gpt-[\w.-]+/g) ?? [],
    );
    const lasting = listedByOpenai.filter(({ until }) => !until).map(({ id }) => id);
    expect(named).not.toEqual([]);
    expect(named.filter((id) => !lasting.includes(id))).toEqual([]);
  });
});

test('the connection test does not sit out a long wait', async () => {
  const server = await serve();
  server.reply({ status: 429, headers: { 'retry-after': '40' } });
  const { message } = await testConnection(
    { provider: 'groq', id: 'm', baseUrl: server.baseUrl },
    {},
    signal,
  );
  expect(message).toMatch(/^Groq asks you to wait. Try again in (39|40) s.$/);
});

test('a visitor who is offline is not told to start a server', async () => {
  vi.stubGlobal('navigator', { onLine: false });
  onTestFinished(() => void vi.unstubAllGlobals());
  const fetch = () => Promise.reject(new TypeError('Failed to fetch'));
  const { model } = await connect({ baseUrl: 'https://shop.example/llm/v1' }, {}, { fetch });
  await expect(ask(model)).rejects.toThrow('Could not reach shop.example. Check your connection and retry.');
});
