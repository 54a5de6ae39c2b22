import { expect } from 'vitest';
import { serve } from '../servers/model-client.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { storeWidgetSettings } from '../support/widget-settings.ts';

const saved = (server, provider, id) => ({ provider, id, baseUrl: server.baseUrl });
const row = (view, name) => view.getByRole('button', { name });
const modelBox = (view) => view.getByRole('searchbox', { name: 'Model' });

test('Settings takes a base URL, a key and a model, and says what is wrong with them', async ({
  extension,
  site,
}) => {
  const server = await serve({ key: 'sk-right-key' });
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.button('Settings').click();
  await row(panel, 'Custom endpoint').click();
  await panel.getByLabel('Base URL').fill(server.origin);
  await panel.getByLabel(/^API key/).fill('sk-wrong-key');
  await modelBox(panel).fill('my-model');
  await chat.button('Test connection').click();
  await chat.button(`Use ${server.baseUrl}`).click();
  await panel.getByRole('status').getByText('rejected the API key. Check the key. ').waitFor();
  expect(await extension.stored()).not.toHaveProperty('settings');

  await panel.getByLabel(/^API key/).fill('sk-right-key ');
  await chat.button('Test connection').click();
  await panel.getByText('Connected. my-model answered.').waitFor();
  await chat.button('Connect').click();
  await panel.getByRole('button', { name: 'my-model', pressed: true }).waitFor();
  expect(await extension.stored()).toMatchObject({
    settings: { model: saved(server, 'custom', 'my-model') },
    keys: { custom: 'sk-right-key' },
  });
  await chat.button('Back').click();
  await chat.ask('Hello');
  await chat.shows('test model speaking');
});

test('Ollama is found on a click and admits Sidelong alone; then a key moves the chat to Anthropic', async ({
  extension,
  site,
}) => {
  const ollama = await serve({
    models: [{ id: 'qwen3:8b' }],
    routes: { '/api/show': { capabilities: ['tools'] } },
  });
  const models = ['claude-opus-5', 'claude-haiku-5-5', 'claude-sonnet-5'].map((id) => ({ id }));
  const anthropic = await serve({ key: 'sk-ant-key', models });
  const absent = await serve();
  const connections = [
    saved(ollama, 'ollama', 'qwen3:8b'),
    saved(absent, 'lmstudio', 'a'),
    saved(absent, 'llamacpp', 'b'),
    saved(anthropic, 'anthropic', 'claude-haiku-5-5'),
  ];
  await extension.store({ settings: { version: 1, connections } });
  const page = await extension.openTab(site.url('/tides'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  await chat.button('Built-in reader').click();
  await chat.button('Add a model').click();
  await row(panel, /Kilo Gateway Page text goes to api\.kilo\.ai/).waitFor();
  expect(ollama.traffic).toEqual([]);
  await chat.button('Look for local servers').click();
  await chat.button('Ollama Models: 1').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Ollama Models: 1').click();
  await chat.button('Connect').click();
  await chat.box.waitFor();
  ollama.reply('Ollama here.');
  await chat.ask('Who is there?');
  await chat.shows('Ollama here.');

  await page.evaluate(
    (url) => fetch(url, { method: 'POST', body: '{"messages":[]}' }),
    `${ollama.origin}/api/chat`,
  );
  expect(ollama.traffic.at(-1).headers.origin).toBe(site.origin);

  await chat.button('qwen3:8b').click();
  await chat.button('Add a model').click();
  await panel.getByLabel(/^API key/).fill('sk-ant-key');
  await expect.poll(() => panel.getByLabel('Provider').inputValue()).toBe('anthropic');
  expect(anthropic.traffic).toEqual([]);
  await chat.button('Continue').click();
  await expect.poll(() => panel.getByRole('radio').count()).toBe(3);
  expect(await faultsIn(panel)).toEqual([]);
  await modelBox(panel).fill('sonnet');
  await panel
    .getByRole('radio', {
      name: /Claude Sonnet 5 .* context · \$\d+ in.* Sees images Uses tools/,
      checked: true,
    })
    .waitFor();
  await panel.getByLabel('Thinking').selectOption('High');
  await modelBox(panel).press('Enter');
  await chat.box.waitFor();
  anthropic.reply('Claude here.');
  await chat.ask('And now?');
  await chat.shows('Claude here.');
  expect(anthropic.requests.at(-1)).toMatchObject({
    model: 'claude-sonnet-5',
    output_config: { effort: 'high' },
  });
  expect(JSON.stringify(anthropic.requests.at(-1))).toContain('Ollama here.');
  expect(JSON.stringify(ollama.traffic)).not.toContain('sk-ant-key');
});

test('the widget hides what a page cannot call, explains CORS, and connects', async ({ page, site }) => {
  const closed = await serve({ cors: false });
  const open = await serve({ models: [{ id: 'served', context_length: 131072 }] });
  site.pages['/host'] = `${site.pages['/tides']}<script src="/widget/sidelong.js" data-open></script>`;
  await page.goto(site.url('/host'));
  const chat = chatIn(page);
  await chat.button('Built-in reader').click();
  await row(page, 'LLM7').waitFor();
  expect(await page.getByText(/Kilo|Zen/).count()).toBe(0);

  await row(page, 'Custom endpoint').click();
  await page.getByLabel('Base URL').fill(closed.baseUrl);
  await modelBox(page).fill('x');
  await chat.button('Connect').click();
  await page.getByRole('status').getByText(`(CORS). It must allow the origin ${site.origin}`).waitFor();

  await page.getByLabel('Base URL').fill(open.baseUrl);
  await modelBox(page).clear();
  await page.getByRole('radio', { name: 'served 128K context', checked: true }).waitFor();
  await chat.button('Connect').click();
  await chat.summarize();
  await chat.shows('test model speaking');
  expect(site.requests.filter((path) => path.includes('generated'))).toEqual([]);
});

test("the widget loads only the chosen provider's list, and speaks Responses", async ({ page, site }) => {
  const server = await serve({ key: 'sk-proj-key' });
  site.pages['/host'] = `${site.pages['/tides']}<script src="/widget/sidelong.js" data-open></script>`;
  await page.goto(site.url('/host'));
  const chat = chatIn(page);
  await chat.box.waitFor();
  await storeWidgetSettings(page, { connections: [saved(server, 'openai', 'gpt-6-luna')] });

  await chat.button('Built-in reader').click();
  await chat.button('Edit OpenAI').click();
  await page.getByRole('radio', { name: /^GPT-6 Luna .* context/, checked: true }).waitFor();
  await page.getByLabel(/^API key/).fill('sk-proj-key');
  await chat.button('Connect').click();
  await chat.summarize();
  await chat.shows('test model speaking');
  expect(server.traffic.at(-1).url).toBe('/v1/responses');
  expect(site.requests.filter((path) => path.includes('generated'))).toEqual([
    expect.stringContaining('openai'),
  ]);
});

test('the built-in reader can be chosen again, and the model and its key stay', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl, { key: 'sk-kept-key' });
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.button('test-model').click();
  await panel.getByRole('button', { name: /^Built-in reader/, pressed: false }).click();
  await chat.summarize();
  await chat.shows('No language model was used');
  expect(model.requests).toEqual([]);

  await chat.button('Built-in reader').click();
  await panel.getByRole('button', { name: /^Built-in reader/, pressed: true }).waitFor();
  await panel.getByRole('button', { name: /^test-model/ }).click();
  await chat.ask('Hello');
  await chat.shows('test model speaking');
  expect((await extension.stored()).keys).toEqual({ custom: 'sk-kept-key' });
});
