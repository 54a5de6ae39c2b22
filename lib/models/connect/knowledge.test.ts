import { expect, onTestFinished, test, vi } from 'vitest';
import { ask, chunk, connect, rawStream } from '../../../tests/servers/model-client.ts';

const id = 'test-model';

// A busy machine could miss a probe's deadline, which limits.test.ts tries on a fake clock.
vi.spyOn(AbortSignal, 'timeout').mockImplementation(() => new AbortController().signal);

function ollama({ loaded, trained = 131072, parameters }) {
  return {
    models: [{ id, owned_by: 'library' }],
    routes: {
      '/api/ps': { models: loaded ? [{ name: id, context_length: loaded }] : [] },
      '/api/show': {
        parameters,
        capabilities: ['completion', 'vision'],
        model_info: { 'general.architecture': 'llama', 'llama.context_length': trained },
      },
    },
  };
}

test('a server with no list is asked once, and gets a guess', async () => {
  const { server, open } = await connect();
  expect((await open()).info).toEqual({ provider: 'custom', id, name: id, contextTokens: 32768 });
  expect(server.traffic).toHaveLength(1);
});

test('a server that was down is asked again when it is up', async () => {
  let up = false;
  const gated = (url, init) => (up ? fetch(url, init) : Promise.reject(new TypeError('fetch failed')));
  const { model, open } = await connect({}, { models: [{ id, max_model_len: 5000 }] }, { fetch: gated });
  await expect(ask(model)).rejects.toMatchObject({ code: 'model_unreachable' });
  up = true;
  expect((await open()).info.contextTokens).toBe(5000);
});

test('a failed probe is soon repeated, unless the server has answered since', async () => {
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());
  let probes = 0;
  const noList = (url, init) =>
    init.method === 'POST' ? fetch(url, init) : Promise.reject(new TypeError(String(++probes)));
  const { open } = await connect({}, {}, { fetch: noList });
  for (let turn = 0; turn < 2; turn++) {
    vi.advanceTimersByTime(60_000);
    await ask(await open());
    expect(probes).toBe(2);
  }
});

test('a limit learned from an overflow outlives the turn', async () => {
  const { model, open } = await connect({}, { contextTokens: 1000 });
  await expect(ask(model, { system: 'word '.repeat(1000) })).rejects.toMatchObject({ contextTokens: 1000 });
  expect((await open()).info.contextTokens).toBe(1000);
});

test.each([
  [10_000, 7500],
  [5464, 4098],
  [5000, 4096],
])('an overflow at %i tokens that names no limit lowers the guess to %i', async (sent, guess) => {
  const { server, model, open } = await connect();
  server.reply({ status: 400, text: 'Please reduce the length of the messages.' });
  await expect(ask(model, { system: 'word'.repeat(sent) })).rejects.toMatchObject({
    code: 'model_context_overflow',
  });
  expect((await open()).info.contextTokens).toBe(guess);
});

test("the user's size wins", async () => {
  const { model } = await connect({ contextTokens: 9000 }, { models: [{ id, context_length: 5000 }] });
  expect(model.info.contextTokens).toBe(9000);
});

test('a hosted model is described by the shipped list, or by one that replaces it, with no request', async () => {
  const { models } = await import('../catalog/anthropic.generated.ts');
  const shipped = await connect({ provider: 'anthropic', id: models[0].id });
  expect(shipped.model.info).toMatchObject(models[0]);
  const replaced = await connect(
    {},
    {},
    { catalog: async () => [{ id, name: 'Ours', contextTokens: 7000 }] },
  );
  expect(replaced.model.info).toMatchObject({ name: 'Ours', contextTokens: 7000 });
  expect([...shipped.server.traffic, ...replaced.server.traffic]).toEqual([]);
});

test('llama-server describes its one model under any name', async () => {
  const { model } = await connect(
    {},
    {
      models: [{ id: '/models/qwen.gguf', owned_by: 'llamacpp', meta: { n_ctx: 2048 } }],
      routes: { '/props': { chat_template_caps: { supports_tools: false }, modalities: { vision: false } } },
    },
  );
  expect(model.info).toMatchObject({
    id,
    name: 'qwen.gguf',
    contextTokens: 2048,
    tools: false,
    vision: false,
  });
});

test('LM Studio tells the size that the model was loaded with', async () => {
  const listed = {
    key: id,
    loaded_instances: [{ id, config: { context_length: 8192 } }],
    capabilities: { trained_for_tool_use: true },
  };
  const { model } = await connect(
    { provider: 'lmstudio' },
    { models: [{ id }], routes: { '/api/v1/models': { models: [listed] } } },
  );
  expect(model.info).toMatchObject({ contextTokens: 8192, tools: true });
});

test.each([
  [{ loaded: 4096 }, 16384],
  [{ loaded: 65536 }, 65536],
  [{ trained: 8192 }, 8192],
  [{ parameters: 'stop "x"\nnum_ctx    2048' }, 2048],
])('Ollama with %j is asked for %i tokens and forbidden to cut', async (state, size) => {
  const { server, model } = await connect({ provider: 'ollama' }, ollama(state));
  await ask(model);
  expect(model.info).toMatchObject({ contextTokens: size, tools: false, vision: true });
  expect(server.requests[0]).toMatchObject({ truncate: false, options: { num_ctx: size } });
});

test.each([
  [{}, 4096],
  [{ loaded: 32768 }, 32768],
])('Ollama as a custom endpoint with %j is held to %i tokens', async (state, size) => {
  expect((await connect({}, ollama(state))).model.info.contextTokens).toBe(size);
});

const counted = (prompt_tokens) =>
  rawStream(chunk({ content: 'Yes.' }, 'stop', { usage: { prompt_tokens, completion_tokens: 1 } }));
const long = { system: 'word '.repeat(8000) };

test.each([
  ['text cut at the limit', ollama({ loaded: 4096 }), 4096],
  ['whole messages dropped', ollama({ loaded: 4096 }), 900],
  ['a cut behind a proxy', {}, 4096],
])('a silent cut is noticed: %s', async (_, options, tokens) => {
  const { server, model } = await connect({ contextTokens: 100_000 }, options);
  server.reply(counted(tokens));
  await expect(ask(model, long)).rejects.toMatchObject({
    code: 'model_context_overflow',
    contextTokens: 4096,
  });
  expect(model.info.contextTokens).toBe(4096);
});

test.each([
  ['a server that counts carelessly', {}, 10],
  ['a round count that fits', ollama({ loaded: 32768 }), 8192],
])('%s is not taken for a cut', async (_, options, tokens) => {
  const { server, model } = await connect({}, options);
  server.reply(counted(tokens));
  expect((await ask(model, long)).text).toBe('Yes.');
});
