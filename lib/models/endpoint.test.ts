import { expect, onTestFinished, test, vi } from 'vitest';
import { ask, connect, serve } from '../../tests/servers/model-client.ts';
import { kilo } from '../../tests/servers/model-services.ts';
import { cleanKey, resolveEndpoint } from './endpoint.ts';

const at = (baseUrl, access = {}) => resolveEndpoint({ provider: 'custom', baseUrl }, access);

test.each([' sk-abc\n', 'Bearer sk-abc', '"sk-abc"', 'sk-\n  abc', 'sk-abc\u200b'])(
  'the key in %j is found',
  (pasted) => {
    expect(cleanKey(pasted)).toBe('sk-abc');
  },
);

test('a key that cannot be a header is refused without being shown', () => {
  expect(() => at('http://a.test/v1', { key: 'sk-abc…' })).toThrow(/^The API key has characters/);
});

test.each(['http://a.test/v1/', ' http://a.test/v1/chat/completions ', '/v1'])(
  '%j is http://a.test/v1',
  (address) => {
    vi.stubGlobal('location', new URL('http://a.test/docs/page'));
    onTestFinished(() => vi.unstubAllGlobals());
    expect(at(address).baseUrl).toBe('http://a.test/v1');
  },
);

test.each(['', 'localhost:8080', 'a.test/v1', 'file:///v1', 'http://me:pw@a.test/v1'])(
  '%j is refused',
  (address) => {
    expect(() => at(address)).toThrow('The base URL is not valid');
  },
);

test('the protocol follows the provider, the model and a known address', () => {
  const zen = (id) => resolveEndpoint({ provider: 'zen', id }, {}).wire;
  expect(['claude-sonnet-5', 'gpt-5', 'kimi-k3'].map(zen)).toEqual(['messages', 'responses', 'chat']);
  expect(at('https://api.openai.com/v1/').wire).toBe('responses');
});

test.each(['custom', 'ovhcloud', 'llm7', 'kilo'])(
  'with no key, %s is sent none, and no header that CORS would stop',
  async (provider) => {
    const { server, model } = await connect({ provider }, { service: kilo() });
    await ask(model);
    const { headers } = server.traffic.at(-1);
    expect(headers.authorization).toBeUndefined();
    expect(Object.keys(headers).filter((name) => /^(x-|openai)/.test(name))).toEqual([]);
  },
);

test("a base URL's query goes with every request", async () => {
  const server = await serve();
  const { model } = await connect({ baseUrl: `${server.baseUrl}?api-version=1` });
  await ask(model);
  expect(server.traffic.map(({ url }) => url)).toEqual([
    '/v1/models?api-version=1',
    '/v1/chat/completions?api-version=1',
  ]);
});

test.each(['custom', 'anthropic'])(
  "%s's key does not follow a redirect to another server",
  async (provider) => {
    const other = await serve();
    const { server, model } = await connect({ provider }, { key: 'sk-secret' });
    const moved = { status: 307, headers: { location: `${other.baseUrl}/chat/completions` } };
    server.reply(moved, moved);
    await ask(model).catch(() => {});
    expect(server.requests).not.toHaveLength(0);
    expect(JSON.stringify(other.traffic)).not.toContain('sk-secret');
  },
);
