import { expect, test } from 'vitest';
import { ask, connect, weatherTool } from '../../tests/servers/model-client.ts';

test('a server with nothing but Chat Completions streams text, reasoning and calls', async () => {
  const { server, model } = await connect();
  server.reply({
    reasoning: 'Let me look.',
    text: 'One moment, please.',
    toolCalls: [{ name: 'get_weather', arguments: { city: 'Oslo' } }],
  });
  expect(await ask(model, { tools: [weatherTool] })).toMatchObject({
    reasoning: 'Let me look.',
    text: 'One moment, please.',
    finish: { reason: 'stop', toolCalls: [{ name: 'get_weather', arguments: '{"city":"Oslo"}' }] },
  });
  expect(server.requests).toHaveLength(1);
});

test('stopping hangs up and throws the reason', async () => {
  const { server, model } = await connect();
  server.reply({ text: 'Half', hold: new Promise(() => {}) });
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
  const { server, model } = await connect({}, { key: 'right' }, { key: 'sk-wrong' });
  const error = await ask(model).catch((thrown) => thrown);
  expect(error).toMatchObject({
    code: 'model_auth',
    message: expect.stringContaining('rejected the API key'),
  });
  expect(error.message).not.toContain('sk-wrong');
  expect(server.requests).toHaveLength(1);
});

test('a dead server is named', async () => {
  const { server, model } = await connect();
  await server.close();
  await expect(ask(model)).rejects.toMatchObject({
    code: 'model_unreachable',
    message: expect.stringContaining(server.baseUrl),
  });
});

test('a stream that just ends is an error', async () => {
  const { server, model } = await connect();
  server.reply({ text: 'Half an ans', cut: true });
  await expect(ask(model)).rejects.toMatchObject({ code: 'model_cut_off' });
  expect(server.requests).toHaveLength(1);
});
