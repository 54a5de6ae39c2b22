import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { afterCalls, ask, connect, weatherTool } from '../../../tests/servers/model-client.ts';

const tools = [weatherTool];
const IMAGE = 'data:image/png;base64,AAAA';
const weather = (city) => ({ name: 'get_weather', arguments: { city } });
const never = new Promise(() => {});

describe.each([
  { provider: 'custom', path: '/v1/chat/completions' },
  { provider: 'openai', path: '/v1/responses' },
  { provider: 'anthropic', path: '/v1/messages' },
  { provider: 'ollama', path: '/api/chat' },
])('over $path', ({ provider, path }) => {
  test('streams reasoning, text and calls, and takes the results back', async () => {
    const { server, model } = await connect({ provider }, { key: 'secret-key' });
    server.reply(
      {
        reasoning: 'Two cities to look up.',
        text: 'One moment, 世界 🌍.',
        toolCalls: [weather('Oslo'), weather('Lima')],
      },
      'Both sunny.',
    );
    const step = await ask(model, { tools });
    expect(step).toMatchObject({
      reasoning: 'Two cities to look up.',
      text: 'One moment, 世界 🌍.',
      finish: {
        reason: 'stop',
        toolCalls: [
          { id: 'call_1', name: 'get_weather', arguments: '{"city":"Oslo"}' },
          { id: 'call_2', name: 'get_weather', arguments: '{"city":"Lima"}' },
        ],
        usage: { inputTokens: Math.ceil(JSON.stringify(server.requests[0]).length / 4) },
      },
    });
    expect((await ask(model, { tools, messages: afterCalls(step) })).text).toBe('Both sunny.');
    expect(server.traffic.filter(({ method }) => method === 'POST').map(({ url }) => url)).toEqual([
      path,
      path,
    ]);
    expect(JSON.stringify(server.requests[1])).toMatch(/Be brief.*Oslo.*Lima.*Sunny.*Sunny/);
  });

  test('accepts a history that other models wrote and that was interrupted', async () => {
    const { server, model } = await connect({ provider });
    const call = (id, written, name = 'get_weather') => ({ id, name, arguments: written });
    const messages = [
      { role: 'tool', callId: 'gone', name: 'get_weather', text: 'An orphan.' },
      { role: 'user', text: 'Look', images: [IMAGE] },
      { role: 'assistant', text: ' ' },
      { role: 'user', text: 'Again' },
      {
        role: 'assistant',
        text: '',
        toolCalls: [call('functions.get:0', '{"city":"Par'), call('same', '[]', 'made.up')],
      },
      { role: 'tool', callId: 'functions.get:0', name: 'get_weather', text: 'First.', images: [IMAGE] },
      { role: 'assistant', text: '', toolCalls: [call('same', '{}'), call('x'.repeat(60), '')] },
      { role: 'tool', callId: 'same', name: 'get_weather', text: 'Second.' },
      { role: 'user', text: 'Go on' },
    ];
    await ask(model, { tools, messages });
    expect(server.requests).toHaveLength(1);
    expect(JSON.stringify(server.requests[0])).toMatch(
      /AAAA.*First.*interrupted.*Second.*interrupted.*Go on/,
    );
    expect(JSON.stringify(server.requests[0]).match(/AAAA/g)).toHaveLength(2);
  });

  test('reports the output limit', async () => {
    const { server, model } = await connect({ provider });
    server.reply({ text: 'And then', length: true });
    expect((await ask(model)).finish.reason).toBe('length');
  });

  test('stopping hangs up and throws the reason', async () => {
    const { server, model } = await connect({ provider });
    server.reply({ text: 'Half', hold: never });
    const stop = new AbortController();
    const stream = model.stream(
      { system: '', messages: [{ role: 'user', text: 'Hi' }], tools: [] },
      stop.signal,
    );
    await stream.next();
    const next = stream.next();
    stop.abort('stopped');
    await expect(next).rejects.toBe('stopped');
    await expect.poll(() => server.aborted).toBe(1);
  });

  test('a wrong key is named, not shown and not retried', async () => {
    const { server, model } = await connect({ provider }, { key: 'right' }, { key: 'sk-wrong' });
    const error = await ask(model).catch((thrown) => thrown);
    expect(error).toMatchObject({
      code: 'model_auth',
      message: expect.stringContaining('rejected the API key'),
    });
    expect(error.message).not.toContain('sk-wrong');
    expect(server.requests).toHaveLength(1);
  });

  test('a stream that just ends is an error, and is not asked for again', async () => {
    const { server, model } = await connect({ provider });
    server.reply({ text: 'Half an ans', cut: true });
    await expect(ask(model)).rejects.toMatchObject({ code: 'model_cut_off' });
    expect(server.requests).toHaveLength(1);
  });

  test('a prompt that does not fit is an overflow', async () => {
    const { model } = await connect({ provider }, { contextTokens: 1000 });
    await expect(ask(model, { system: 'word '.repeat(1000) })).rejects.toMatchObject({
      code: 'model_context_overflow',
    });
  });

  test.each([
    ['a web page', 'text/html', '<!doctype html><title>App</title>'],
    ['plain text', 'text/plain', 'Ollama is running'],
    ['other JSON', 'application/json', '{"status":"ok"}'],
  ])('%s with status 200 is no answer', async (_, type, raw) => {
    const { server, model } = await connect({ provider });
    server.reply({ raw, headers: { 'content-type': type } });
    await expect(ask(model)).rejects.toThrow('not as a model does');
  });
});

test('a dead server is named', async () => {
  const { server, model } = await connect();
  await server.close();
  await expect(ask(model)).rejects.toMatchObject({
    code: 'model_unreachable',
    message: expect.stringContaining(server.baseUrl),
  });
});

test('a connection that breaks half-way is a cut', async () => {
  const { server, model } = await connect();
  server.reply({ text: 'Half', hold: never });
  const stream = model.stream(
    { system: '', messages: [{ role: 'user', text: 'Hi' }], tools: [] },
    new AbortController().signal,
  );
  await stream.next();
  await server.close();
  await expect(stream.next()).rejects.toMatchObject({ code: 'model_cut_off' });
});

test.each([
  ['before the first byte', () => never, 0],
  ['half-way', { text: 'Half', hold: never }, 1],
])('a stall %s ends the request', async (_, reply, events) => {
  const { server, model } = await connect();
  server.reply(reply);
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true });
  onTestFinished(() => vi.useRealTimers());
  const stream = model.stream(
    { system: '', messages: [{ role: 'user', text: 'Hi' }], tools: [] },
    new AbortController().signal,
  );
  if (events) await stream.next();
  const failure = stream.next().catch((error) => error);
  await expect.poll(() => server.requests.length).toBe(1);
  vi.advanceTimersByTime(300_000);
  expect(await failure).toMatchObject({ code: 'model_stalled' });
  await expect.poll(() => server.aborted).toBe(1);
});

test('signed and encrypted reasoning returns with the results', async () => {
  for (const [provider, expected] of [
    ['openai', '"encrypted_content":"sealed"'],
    ['anthropic', '{"type":"thinking","thinking":"Let me look that up.","signature":"signed:20"}'],
    ['custom', '"reasoning_content":"Let me look that up."'],
  ]) {
    const { server, model } = await connect({ provider, thinking: 'low' });
    server.reply({ reasoning: 'Let me look that up.', toolCalls: [weather('Oslo')] });
    await ask(model, { tools, messages: afterCalls(await ask(model, { tools })) });
    expect(server.requests).toHaveLength(2);
    expect(JSON.stringify(server.requests[1])).toContain(expected);
  }
});

test.each([
  ['custom', 'high', { reasoning_effort: 'high' }],
  ['gemini', 'off', { reasoning_effort: 'none' }],
  ['openrouter', 'low', { reasoning: { effort: 'low' } }],
  ['openai', 'medium', { reasoning: { effort: 'medium', summary: 'auto' }, store: false }],
  ['anthropic', 'low', { thinking: { type: 'adaptive' }, output_config: { effort: 'low' } }],
  ['anthropic', 'off', { thinking: { type: 'disabled' } }],
  ['ollama', 'off', { think: false }],
])('%s is asked for thinking level %s in its own way', async (provider, thinking, expected) => {
  const { server, model } = await connect({ provider, thinking });
  await ask(model);
  expect(server.requests[0]).toMatchObject(expected);
});

test('with no tools on offer, past calls are sent as text', async () => {
  const { server, model } = await connect();
  server.reply({ toolCalls: [weather('Oslo')] });
  await ask(model, { messages: afterCalls(await ask(model, { tools })) });
  expect(JSON.stringify(server.requests[1])).not.toMatch(/"tool/);
  expect(server.requests[1].messages.at(-1).content).toContain('Sunny.');
});
