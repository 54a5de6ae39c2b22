import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { testConnection } from '../../lib/models/connect/test-connection.ts';
import { afterCalls, ask, weatherTool } from '../servers/model-client.ts';
import { SCRIPTED } from '../servers/scripted-gguf.ts';
import { startLlamaServer, startOllama } from './programs.ts';

const CONTEXT_TOKENS = 2048;
const { signal } = new AbortController();
const tools = [weatherTool];
const servers = {};

beforeAll(async () => {
  servers.llama = await startLlamaServer(CONTEXT_TOKENS);
  servers.ollama = await startOllama(CONTEXT_TOKENS);
});
afterAll(() => Promise.all(Object.values(servers).map((server) => server.close())));

const choice = (server, provider, rest = {}) => ({
  provider,
  id: 'scripted',
  baseUrl: servers[server].baseUrl,
  ...rest,
});
const saying = (text) => ({ messages: [{ role: 'user', text }] });
/** The scripted model spends a token on every byte. */
const tokens = (count) => saying('word '.repeat(count / 5));

describe.each([
  ['llama-server, Chat Completions', 'llama', 'llamacpp'],
  ['llama-server, Responses', 'llama', 'openai'],
  ['llama-server, Messages', 'llama', 'anthropic'],
  ['Ollama, Chat Completions', 'ollama', 'custom'],
  ['Ollama, its own API', 'ollama', 'ollama'],
])('%s', (_, server, provider) => {
  const open = (rest) => openModel(choice(server, provider, rest), {});

  test('passes the connection test and streams text', async () => {
    expect(await testConnection(choice(server, provider), {}, signal)).toMatchObject({ ok: true });
    const { text, events, finish } = await ask(await open());
    expect([text, finish.reason]).toEqual([SCRIPTED.text, 'stop']);
    expect(events.length).toBeGreaterThan(2);
    expect(finish.usage.inputTokens).toBeGreaterThan(10);
  });

  test('keeps reasoning apart', async () => {
    expect(await ask(await open({ thinking: 'low' }), saying(SCRIPTED.thinkCue))).toMatchObject({
      reasoning: SCRIPTED.reasoning,
      text: SCRIPTED.conclusion,
    });
  });

  test('calls a tool and takes its result, even after broken arguments', async () => {
    const model = await open();
    const step = await ask(model, { tools });
    expect(step.finish.toolCalls.map((call) => [call.name, JSON.parse(call.arguments)])).toEqual([
      ['get_weather', { city: 'Oslo' }],
    ]);
    expect((await ask(model, { tools, messages: afterCalls(step) })).text).toBe(SCRIPTED.afterTool);
    step.finish.toolCalls[0].arguments = '{"city": "Os';
    expect((await ask(model, { tools, messages: afterCalls(step) })).text).toBe(SCRIPTED.afterTool);
  });

  test('never answers a prompt that does not fit as if it did', async () => {
    const model = await open();
    expect(model.info.contextTokens).toBe(provider === 'ollama' ? 16_384 : CONTEXT_TOKENS);
    await expect(ask(model, tokens(model.info.contextTokens + 1000))).rejects.toMatchObject({
      code: 'model_context_overflow',
    });
  });
});

test("Ollama's own API takes a prompt beyond the server's default size whole", async () => {
  const { finish } = await ask(await openModel(choice('ollama', 'ollama'), {}), tokens(3000));
  expect(finish.usage.inputTokens).toBeGreaterThan(3000);
});

test("Ollama's refusal of an extension's origin is explained", async () => {
  const access = { headers: { origin: 'chrome-extension://abc' } };
  expect((await testConnection(choice('ollama', 'ollama'), access, signal)).message).toContain(
    'OLLAMA_ORIGINS=',
  );
});

test('a missing /v1 and a missing model are corrected', async () => {
  const { baseUrl } = servers.ollama;
  const fix = async (rest) => (await testConnection(choice('ollama', 'custom', rest), {}, signal)).fix;
  expect(await fix({ baseUrl: new URL(baseUrl).origin })).toEqual({ baseUrl });
  expect(await fix({ id: 'scripted-old' })).toEqual({ id: 'scripted:latest' });
});
