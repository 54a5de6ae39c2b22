import { expect } from 'vitest';
import { startModelServer } from '../servers/model-server.ts';
import { chatIn } from '../support/chat.ts';
import { launchChromium } from '../support/chromium.ts';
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

test('a 429 is named, and a long one is waited out with a countdown and Stop', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  model.reply(...Array(5).fill({ status: 429, text: 'Slow down.', headers: { 'retry-after': '0' } }));
  await chat.ask('My question');
  await chat.shows('Too many requests');
  await expect.poll(() => chat.text()).toContain('My question');

  model.reset();
  model.reply({ status: 429, headers: { 'retry-after': '65' } });
  await chat.button('Retry').click();
  const left = () => chat.log.getByRole('timer').innerText();
  const first = await left();
  expect(first).toMatch(/^(1:0|0:5)\d$/);
  await expect.poll(left).not.toBe(first);
  await chat.button('Stop').click();
  await chat.idle();
  expect(model.requests).toHaveLength(1);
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

test('a denied Local Network Access prompt is named', async ({ model, site, onTestFinished }) => {
  const origin = `http://shop.test:${site.port}`;
  const browser = await launchChromium([
    `--ip-address-space-overrides=127.0.0.1:${site.port}=public`,
    `--unsafely-treat-insecure-origin-as-secure=${origin}`,
  ]);
  onTestFinished(() => browser.close());
  site.pages['/'] =
    `<body><script src="/widget/sidelong.js" data-open data-base-url="${model.baseUrl}"></script>`;
  const page = await browser.newPage();
  // Every permission that is not granted is denied.
  await page.context().grantPermissions([]);
  await page.goto(origin);
  const chat = chatIn(page);
  await chat.ask('Hello');
  await chat.shows(/denied Local Network Access.*Allow it in the browser’s site settings/);
  expect(model.traffic).toEqual([]);

  await page.context().grantPermissions(['local-network-access']);
  await chat.button('Retry').click();
  await chat.shows('test model speaking');
});
