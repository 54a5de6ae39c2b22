import { join } from 'node:path';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { bundle } from '../support/bundle.ts';
import { gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { html, open } from '../support/teaching.ts';

const sentIn = ({ messages }) => messages.at(-1).content;
const shout = (request) => sentIn(request).toUpperCase();

async function start({ extension, site, model }, body, ...replies) {
  await extension.chooseModel(model.baseUrl);
  model.reply(...replies, ...Array(20).fill(shout));
  const user = await open(extension, site, html(body));
  return {
    ...user,
    text: () => user.page.locator('body').innerText(),
    markup: () => user.page.evaluate(() => document.documentElement.outerHTML),
    translate: () => user.chat.button('Translate this page').click(),
  };
}

test('links, code and handlers survive, later content follows, and the original comes back exactly', async ({
  extension,
  site,
  model,
}) => {
  const { page, panel, chat, text, markup, translate } = await start(
    { extension, site, model },
    `<h1>Tides</h1><p>Read <a href="#x" onclick="window.clicked = true">the <em>whole</em> guide</a>, then run <code>npm start</code>.</p>
    <pre>let x</pre><p translate="no">Oban</p><input placeholder="Your name" value="Ada"><select><option>Red<option value="b">Blue</select>
    <p hidden>Shown later</p>`,
  );
  const before = await markup();
  await translate();
  await expect.poll(text).toContain('READ THE WHOLE GUIDE, THEN RUN npm start.\n\nlet x\n\nOban');
  expect(await page.locator('a em').innerText()).toBe('WHOLE');
  expect(await page.getByPlaceholder('YOUR NAME', { exact: true }).inputValue()).toBe('Ada');
  expect(await page.locator('option').allTextContents()).toEqual(['Red', expect.stringContaining('BLUE')]);
  await panel.getByText('Translated by your model.').waitFor();
  expect(await faultsIn(panel)).toEqual([]);

  await extension.killWorker(page);
  await page.locator('[hidden]').evaluate((element) => element.removeAttribute('hidden'));
  await expect.poll(text).toContain('SHOWN LATER');
  await page.getByText('SHOWN LATER').evaluate((element) => element.setAttribute('hidden', ''));

  const requests = model.requests.length;
  await panel.getByLabel('Show both languages').click();
  await expect
    .poll(text)
    .toContain('Read the whole guide, then run npm start.\nREAD THE WHOLE GUIDE, THEN RUN npm start.');
  expect(model.requests).toHaveLength(requests);
  await chat.button('Show original').click();
  await expect.poll(markup).toBe(before);
  await page.locator('a').click();
  expect(await page.evaluate(() => window.clicked)).toBe(true);
});

test('a React page keeps working', async ({ extension, site, model }) => {
  const { page, chat, text, translate } = await start({ extension, site, model }, '<div id="root"></div>');
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.evaluate(
    `${await bundle(join(import.meta.dirname, '../apps/editors.tsx'), 'Apps')};Apps.apps.basket(root);0`,
  );
  const words = async () => (await text()).replace(/\s+/g, ' ');
  await translate();
  await expect.poll(words).toBe('YOU HAVE 1 THINGS IN YOUR BASKET ADD ONE MORE GREEN APPLES ADD PEARS');
  await page.getByRole('button').click();
  await expect.poll(words).toBe('YOU HAVE 2 THINGS IN YOUR BASKET GREEN APPLES RIPE PEARS ADD PEARS');
  await chat.button('Show original').click();
  await expect.poll(words).toBe('You have 2 things in your basket green apples ripe pears Add pears');
  expect(errors).toEqual([]);
});

test('what is in view goes first, a failed batch is marked and retried, and an answer is only text', async ({
  extension,
  site,
  model,
}) => {
  const lines = Array.from({ length: 60 }, (_, at) => `<p style="height:200px">Line ${at}.</p>`).join('');
  const withMarkup = (request) => shout(request).replace('LINE 59.', '<img src=x>');
  const { page, panel, chat, text, translate } = await start({ extension, site, model }, lines, withMarkup, {
    status: 400,
  });
  await page.getByText('Line 59.').scrollIntoViewIfNeeded();
  await translate();
  await panel.getByText('Left in the original, and underlined: 25.').waitFor();
  await expect.poll(text).toContain('LINE 0.');
  expect(sentIn(model.requests[0])).toContain('Line 59.');
  expect(await text()).toMatch(/Line 20\..*<img src=x>/s);
  expect(await page.evaluate(() => CSS.highlights.get('sidelong-untranslated').size)).toBe(25);
  await chat.button('Retry').click();
  await expect.poll(text).not.toContain('Line');
  expect(model.requests).toHaveLength(4);
});

test('it goes on after the worker was stopped halfway', async ({ extension, site, model }) => {
  const { hold, release } = gate();
  const { page, text, translate } = await start({ extension, site, model }, '<p>Low tide.', {
    text: 'L',
    hold,
  });
  await translate();
  await expect.poll(() => model.requests.length).toBe(1);
  await extension.killWorker(page);
  await expect.poll(text).toContain('LOW TIDE.');
  release();
});

test('Chrome’s translator is used where it has the languages, and then nothing is sent', async ({
  extension,
  site,
  model,
}) => {
  const { panel, chat, text, translate } = await start(
    { extension, site, model },
    '<html lang="de"><p>Die Fähre nach Mull fährt heute leider erst am späten Abend.',
  );
  await translate();
  await panel.getByText('Translated by your model.').waitFor();
  await chat.button('Show original').click();
  // This Chromium has no language packs.
  await (await extension.pageAt('offscreen/index.html')).evaluate(() => {
    globalThis.Translator = {
      availability: async ({ sourceLanguage, targetLanguage }) =>
        sourceLanguage + targetLanguage === 'deen' ? 'available' : 'unavailable',
      create: async () => ({ translate: async () => 'The ferry is late.', destroy() {} }),
    };
  });
  await translate();
  await panel.getByText('Translated on this device.').waitFor();
  expect([await text(), model.requests.length]).toEqual(['The ferry is late.', 1]);
});
