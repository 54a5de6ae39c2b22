import { expect, test } from 'vitest';
import { readPage } from '../../../tests/support/manual.ts';
import { isOnThisComputer } from '../../base/local-network.ts';
import { shippedCatalog } from '../catalog/shipped.ts';
import { providers } from '../providers.ts';
import { providerOfKey, suggestModel } from './provider-guide.ts';

test.each(providers.filter(({ catalog, suggested }) => catalog && suggested))(
  '$name ships a model of its suggested family',
  async ({ id, suggested }) => {
    expect(suggestModel(id, await shippedCatalog(id)).id).toMatch(suggested);
  },
);

test('the newest of the family is suggested, else the first with tools', () => {
  const models = ['gpt-5-mini', 'gpt-5.4-mini', 'gpt-9', 'gpt-4.1-mini'].map((id) => ({
    id,
    tools: id === 'gpt-9',
  }));
  expect([suggestModel('openai', models).id, suggestModel('ollama', models).id]).toEqual([
    'gpt-5.4-mini',
    'gpt-9',
  ]);
});

test('a key gives its provider away only by a prefix of its own', () => {
  expect([' sk-ant-1', 'sk-or-v1-1', 'sk-proj-1', 'AQ.1', 'sk-1'].map(providerOfKey)).toEqual([
    'anthropic',
    'openrouter',
    'openai',
    'gemini',
    undefined,
  ]);
});

test('only loopback counts as this computer', () => {
  const hosts = [
    'localhost:1',
    '127.0.0.1',
    '[::1]',
    'localhost.example.test',
    '127.example.test',
    '192.168.1.2',
  ];
  expect(hosts.filter((host) => isOnThisComputer(new URL(`http://${host}`)))).toEqual(hosts.slice(0, 3));
});

test('the manual names every provider', () => {
  expect(providers.filter(({ id }) => !readPage('docs/reference/models.md').includes(`\`${id}\``))).toEqual(
    [],
  );
});
