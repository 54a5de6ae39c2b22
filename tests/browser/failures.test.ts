import { expect } from 'vitest';
import { startModelServer } from '../servers/model-server.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

test('a wrong key is named, and Retry works once it is right', async ({
  extension,
  site,
  onTestFinished,
}) => {
  const model = await startModelServer({ key: 'sk-right-key' });
  onTestFinished(model.close);
  await extension.chooseModel(model.baseUrl, { key: 'sk-wrong-key' });
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  await chat.ask('My question');
  await chat.shows('The key is missing or was refused');
  await expect.poll(() => chat.text()).toContain('My question');
  expect(await chat.text()).not.toContain('sk-wrong-key');

  await extension.chooseModel(model.baseUrl, { key: 'sk-right-key' });
  await chat.button('Retry').click();
  await chat.shows('test model speaking');
});

test('a 429 is named', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  model.reply(...Array(5).fill({ status: 429, text: 'Slow down.', headers: { 'retry-after': '0' } }));
  await chat.ask('My question');
  await chat.shows('Too many requests');
  await expect.poll(() => chat.text()).toContain('My question');
});

test('a cut stream and then a dead server keep the partial answer', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  model.reply({ text: 'Half of it', cut: true });
  await chat.ask('My question');
  await chat.shows('The answer was cut off');
  await expect.poll(() => chat.text()).toMatch(/My question[\s\S]*Half of it/);

  await model.close();
  await chat.button('Retry').click();
  await chat.shows('The model cannot be reached');
  await expect.poll(() => chat.text()).toMatch(/My question[\s\S]*Half of it/);
});
