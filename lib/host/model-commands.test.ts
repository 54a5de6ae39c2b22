import { expect, test } from 'vitest';
import { serve } from '../../tests/servers/model-client.ts';
import { startHost } from '../../tests/support/test-host.ts';

const at = (server, provider = 'custom', id = 'test-model') => ({ provider, id, baseUrl: server.baseUrl });

async function start(overrides) {
  const started = await startHost(overrides);
  return { ...started, view: await started.openView() };
}

test('a saved key does not follow a changed address', async () => {
  const { view, model, stored } = await start();
  await view.request('models.choose', { choice: at(model), key: 'sk-first' });
  const other = await serve({ models: [{ id: 'test-model' }] });
  expect(await view.request('models.hasKey', at(model))).toBe(true);
  expect(await view.request('models.hasKey', at(other))).toBe(false);

  await view.request('models.live', { place: at(other) });
  await view.request('models.test', { choice: at(other) });
  await view.request('models.choose', { choice: at(other) });
  await view.ask('Hello');
  expect(other.requests).toHaveLength(2);
  expect(JSON.stringify(other.traffic) + (await stored())).not.toContain('sk-first');
});

test('a key whose endpoint is no longer in the settings goes to no new one', async () => {
  const { view, host } = await start();
  await host.settings.update({ model: null, connections: [] });
  await host.settings.saveKey('custom', 'sk-orphan');
  const other = await serve({ models: [{ id: 'test-model' }] });
  await view.request('models.live', { place: at(other) });
  expect(other.traffic.map(({ headers }) => headers.authorization)).toEqual([undefined]);
});

test("a key pasted into another provider's form is not sent", async () => {
  const { view, model, stored } = await start();
  const [choice, key] = [at(model, 'openai'), 'sk-ant-mine'];
  for (const name of ['models.live', 'models.test', 'models.choose']) {
    await expect(view.request(name, { place: choice, choice, key })).rejects.toThrow('a key for Anthropic');
  }
  expect(JSON.stringify(model.traffic) + (await stored())).not.toContain(key);
  expect(await view.request('models.test', { choice: at(model), key })).toMatchObject({ ok: true });
});

test('each endpoint keeps its own key, which no view sees and removing deletes', async () => {
  const { view, model, stored } = await start();
  const second = await serve({ key: 'sk-second' });
  await view.request('models.choose', { choice: at(model), key: 'sk-first' });
  await view.request('models.choose', { choice: at(second, 'custom:2'), key: ' Bearer sk-second\n' });
  await view.ask('One');
  await view.request('models.choose', { choice: at(model) });
  await view.ask('Two');
  expect([second, model].map(({ traffic }) => traffic.at(-1).headers.authorization)).toEqual([
    'Bearer sk-second',
    'Bearer sk-first',
  ]);
  const connections = await view.request('models.connections');
  expect(connections).toEqual([at(model), at(second, 'custom:2')]);
  expect(JSON.stringify([view.state(), await view.request('settings.read')])).not.toContain('sk-');

  await view.request('models.remove', 'custom');
  expect(view.state().model).toBeNull();
  expect(await view.request('models.info')).toBeNull();
  expect(await stored()).not.toContain('sk-first');
  expect(await stored()).toContain('sk-second');
});

test('looking for local servers sends no key, and a provider with no key is not asked for its list', async () => {
  const { view, model } = await start();
  for (const provider of ['ollama', 'lmstudio', 'llamacpp']) {
    await view.request('models.choose', { choice: at(model, provider), key: 'sk-local' });
  }
  await view.request('models.findLocal');
  expect(await view.request('models.live', { place: at(model, 'openai') })).toEqual([]);
  expect(model.traffic.map(({ headers }) => headers.authorization)).toEqual([
    undefined,
    undefined,
    undefined,
  ]);
});

test("an embedding site's catalog replaces the shipped one", async () => {
  const ours = [{ id: 'ours', name: 'Ours' }];
  const { view } = await start({ site: () => ({ access: { catalog: async () => ours } }) });
  expect(await view.request('models.known', 'openai')).toEqual(ours);
});

test('one conversation goes through every protocol, and signatures stay with their own model', async () => {
  const { view, model } = await start();
  const order = ['anthropic', 'openai', 'custom', 'ollama', 'gemini', 'anthropic'];
  for (const provider of order) {
    await view.request('models.choose', { choice: { ...at(model, provider), thinking: 'low' } });
    model.reply(
      { reasoning: 'I should read it.', toolCalls: [{ name: 'read_active_tab', arguments: {} }] },
      `From ${provider}.`,
    );
    await view.ask(`Ask ${provider}`);
  }
  expect(view.texts()).toEqual(order.flatMap((provider) => [`Ask ${provider}`, `From ${provider}.`]));
  const sent = model.requests.map((body) => JSON.stringify(body));
  expect(sent.map((body) => /signed:|sealed/.exec(body)?.[0])).toEqual([
    undefined,
    'signed:',
    undefined,
    'sealed',
    ...Array(6).fill(undefined),
    'signed:',
    'signed:',
  ]);
  expect(sent.at(-1)).toMatch(/From anthropic.*From openai.*From custom.*From ollama.*From gemini/);
});

test('a long page overflows once, and then fits from the start', async () => {
  const passages = Array.from({ length: 300 }, (_, n) => ({
    markdown: `Fact ${n}: the tide at harbour ${n} turns twice a day, as the old pilots knew well.`,
  }));
  const { view } = await start({
    pages: { read: async ({ title, url }) => ({ title, url, passages, gaps: [] }) },
  });
  const small = await serve({ contextTokens: 4000 });
  await view.request('models.choose', { choice: at(small) });
  const read = { toolCalls: [{ name: 'read_active_tab', arguments: {} }] };
  small.reply(read, 'First.', read, 'Second.');
  await view.ask('When does the tide turn?');
  expect(small.requests).toHaveLength(3);
  await view.ask('And at harbour 7?');
  expect(small.requests).toHaveLength(5);
  expect(view.texts().filter((_, index) => index % 2)).toEqual(['First.', 'Second.']);
  expect((await view.request('models.info')).contextTokens).toBe(4000);
});

test('a model that refuses tools still gets the page', async () => {
  const { view, model } = await start();
  model.reply({ status: 400, text: 'test-model does not support tools' }, 'Twice.');
  await view.ask('How often?');
  expect(view.texts().at(-1)).toBe('Twice.');
  expect(model.requests[1].tools).toBeUndefined();
  expect(JSON.stringify(model.requests[1])).toContain('The tide turns twice a day.');
});
