import { expect, test } from 'vitest';
import { serve } from '../../../tests/servers/model-client.ts';
import { findLocalServers } from './find-local-servers.ts';
import { testConnection } from './test-connection.ts';

const { signal } = new AbortController();
const check = (baseUrl, key, id = 'test-model') =>
  testConnection({ provider: 'custom', id, baseUrl }, { key }, signal);

test('a working model costs one short request', async () => {
  const server = await serve();
  expect(await check(server.baseUrl)).toEqual({ ok: true, message: 'Connected. test-model answered.' });
  expect(server.requests).toMatchObject([{ max_tokens: 16 }]);
});

test('slips that do no harm are mentioned', async () => {
  const server = await serve({ key: 'sk-abc' });
  expect(await check(`${server.baseUrl}/chat/completions`, ' sk-abc ')).toEqual({
    ok: true,
    message: expect.stringMatching(/key had spaces.*\/chat\/completions/),
  });
});

test.each(['', '/', '/v1/models', '/v1/v1', '/api/chat', '/chat/completions'])(
  'the path %j is corrected',
  async (path) => {
    const server = await serve();
    expect(await check(server.origin + path)).toMatchObject({ ok: false, fix: { baseUrl: server.baseUrl } });
  },
);

test.each([
  ['localhost:1/v1', 'http://localhost:1/v1'],
  ['192.168.1.5:1/v1', 'http://192.168.1.5:1/v1'],
  ['llm.example.test/v1', 'https://llm.example.test/v1'],
])('%s is offered a scheme, without being called', async (typed, baseUrl) => {
  const calls = [];
  const report = await testConnection(
    { provider: 'custom', id: 'x', baseUrl: typed },
    { fetch: (url) => calls.push(url) },
    signal,
  );
  expect([report.fix, calls]).toEqual([{ baseUrl }, []]);
});

test('a model that is gone is offered its successor', async () => {
  const server = await serve({ models: [{ id: 'mistral-3' }, { id: 'llama-4-8b' }, { id: 'llama-4-70b' }] });
  expect(await check(server.baseUrl, '', 'llama-3-70b')).toMatchObject({
    ok: false,
    fix: { id: 'llama-4-70b' },
  });
});

test('a web page with status 200 does not pass', async () => {
  const server = await serve();
  server.reply({ raw: '<html></html>', headers: { 'content-type': 'text/html' } });
  expect(await check(server.baseUrl)).toEqual({
    ok: false,
    message: expect.stringContaining('not as a model does'),
  });
});

test('a 401 that looks like a network fault is found through the list', async () => {
  const server = await serve({ key: 'right', models: [] });
  const noCorsOnPost = (url, init) =>
    init.method === 'POST' ? Promise.reject(new TypeError()) : fetch(url, init);
  const report = await testConnection(
    { provider: 'custom', id: 'x', baseUrl: server.baseUrl },
    { key: 'wrong', fetch: noCorsOnPost },
    signal,
  );
  expect(report.message).toContain('rejected the API key');
});

test('a dead server is reported', async () => {
  const server = await serve();
  await server.close();
  expect(await check(server.baseUrl)).toEqual({
    ok: false,
    message: expect.stringContaining('Could not reach'),
  });
});

test('cancelling throws and hangs up', async () => {
  const server = await serve();
  const stop = new AbortController();
  server.reply(() => {
    stop.abort('cancelled');
    return new Promise(() => {});
  });
  await expect(
    testConnection({ provider: 'custom', id: 'x', baseUrl: server.baseUrl }, {}, stop.signal),
  ).rejects.toBe('cancelled');
  await expect.poll(() => server.aborted).toBe(1);
});

test('local servers are found, and other programs are not', async () => {
  const studio = await serve({ models: [{ id: 'qwen' }, { id: 'nomic-embed-text' }] });
  const empty = await serve({ routes: { '/v1/models': { object: 'list', data: null } } });
  const other = await serve({ routes: { '/v1/models': { hello: 'world' } } });
  const places = [
    { provider: 'lmstudio', baseUrl: studio.baseUrl },
    { provider: 'ollama', baseUrl: empty.baseUrl },
    { provider: 'llamacpp', baseUrl: other.baseUrl },
  ];
  expect(await findLocalServers(places, signal)).toEqual([
    { provider: 'ollama', models: [] },
    { provider: 'lmstudio', models: [{ id: 'qwen', name: 'qwen' }] },
  ]);
});

test('a corrected address keeps its query', async () => {
  const server = await serve();
  expect((await check(`${server.origin}?api-version=7`)).fix).toEqual({
    baseUrl: `${server.baseUrl}?api-version=7`,
  });
});
