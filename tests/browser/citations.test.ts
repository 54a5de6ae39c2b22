import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { htmlPage } from '../support/sample-pages.ts';

const FACT = 'The keeper, a well-known diarist, left the island in 1931 & never came back.';
const entries = (count: number) =>
  Array.from(
    { length: count },
    (_, i) => `<p>On day ${i + 1} the wind blew from the west and the lamp was lit at dusk.</p>`,
  ).join('');
const diary = (count = 60) => htmlPage('The lighthouse', `${entries(count)}<p id="fact">${FACT}</p>`);

const sentIn = (request) => request.messages.at(-1).content;
const numberOfFact = (request) => /\[(\d+)\] The keeper/.exec(sentIn(request))[1];
const source = (chat, n = '') => chat.log.getByRole('link', { name: `Source ${n}` });
const highlighted = (page) =>
  page.evaluate(() => [...(CSS.highlights.get('sidelong-passage') ?? [])].map(String).join(''));
const factInView = (page) =>
  page.evaluate(() => document.getElementById('fact').getBoundingClientRect().bottom < innerHeight);

test('a citation shows its passage, finds it after a re-render, and opens it from another page', async ({
  extension,
  model,
  site,
}) => {
  site.pages['/diary'] = diary();
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/diary'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  model.reply(
    (request) => `He "left the island in 1931" [${numberOfFact(request)}] and "was glad to be gone" [999].`,
  );
  await chat.summarize();

  await chat.log.getByRole('note').waitFor();
  await expect.poll(() => chat.log.getByRole('note').innerText()).toMatch(/read:\s+“was glad to be gone”$/);
  await expect.poll(() => source(chat).count()).toBe(1);
  await expect.poll(() => chat.text()).toContain('[999]');

  await source(chat).hover();
  await expect.poll(() => panel.getByRole('tooltip').innerText()).toContain(FACT);
  expect(await faultsIn(panel)).toEqual([]);
  await source(chat).hover();
  await panel.keyboard.press('Escape');
  await panel.getByRole('tooltip').waitFor({ state: 'detached' });

  await page.evaluate(() =>
    document.querySelector('main').replaceWith(document.querySelector('main').cloneNode(true)),
  );
  expect(await factInView(page)).toBe(false);
  await source(chat).click();
  await expect.poll(() => highlighted(page)).toBe(FACT);
  expect(await factInView(page)).toBe(true);

  await page.evaluate(() => document.getElementById('fact').remove());
  await source(chat).click();
  await panel.getByText('no longer shows this passage').waitFor();

  await page.goto(site.url('/bees'));
  await chat.button('Summarize this page').waitFor();
  const [opened] = await Promise.all([extension.context.waitForEvent('page'), source(chat).click()]);
  await opened.locator('#fact').waitFor();
  await expect.poll(() => factInView(opened)).toBe(true);
});

test('a citation of another site shows it, and the conversation stays', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  otherSite.pages['/diary'] = diary();
  await extension.chooseModel(model.baseUrl);
  const other = await extension.openTab(otherSite.url('/diary'));
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.box.pressSequentially('@the light');
  await panel.getByRole('option', { name: 'The lighthouse' }).click();
  model.reply((request) => `In 1931 [${numberOfFact(request)}].`);
  await chat.ask('When did he leave?');
  await source(chat).click();
  await expect.poll(() => highlighted(other)).toBe(FACT);
  const tabs = await extension.worker.evaluate(() => chrome.tabs.query({}));
  expect(tabs.filter(({ url }) => url?.includes('/diary'))).toMatchObject([{ active: true }]);
  const otherHeading = panel.getByRole('heading', { name: new URL(otherSite.origin).host });
  await otherHeading.waitFor();
  expect(await chat.text()).toContain('In 1931');

  await other.close();
  await otherHeading.waitFor({ state: 'detached' });
  await source(chat).click();
  await otherHeading.waitFor();
  expect(await chat.text()).toContain('In 1931');
});

test('a copied or exported answer keeps its sources, its receipt and its warning', async ({
  page,
  model,
  site,
}) => {
  site.pages['/diary'] =
    `${diary()}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-open></script>`;
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.goto(site.url('/diary'));
  const chat = chatIn(page);
  model.reply((request) => `He left [${numberOfFact(request)}], "sick of all the gulls" [99]. See \`a[2]\`.`);
  await chat.summarize();
  await chat.button('Copy answer').click();
  await chat.button('Copied').waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  expect(copied).toContain('Not found in the text that was read: “sick of all the gulls”');
  expect(copied).toContain('Read all of “The lighthouse”');
  expect(copied).toContain('[99] No such passage was read.');
  expect(copied.match(/^- /gm)).toHaveLength(2);

  await chat.button('History').click();
  await chat.button('Export, import or clear').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Export this site as Markdown' }).click();
  expect(await readFile(await (await download).path(), 'utf8')).toContain(copied);

  const opened = await page.context().newPage();
  await opened.goto(/<(http.*?)>/.exec(copied)[1]);
  await expect.poll(() => factInView(opened)).toBe(true);
});

test('a receipt does not claim all of a page that had limits', async ({ page, model, site, otherSite }) => {
  site.pages['/diary'] =
    `${htmlPage('The lighthouse', `${entries(3)}<iframe width="500" height="300" src="${otherSite.url('/bees')}"></iframe>${entries(3)}`)}
    <script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-open></script>`;
  await page.goto(site.url('/diary'));
  await chatIn(page).summarize();
  await chatIn(page).shows('Read “The lighthouse”, within the limits below');
  await chatIn(page).shows('frame could not be read');
});

test('a long page asks first, and the receipt shows exactly what was sent', async ({
  extension,
  model,
  site,
}) => {
  site.pages['/diary'] = diary(600);
  await extension.chooseModel(model.baseUrl, { contextTokens: 3000 });
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/diary'))));
  await chat.summarize();
  await chat.button('Only the start').click();
  await chat.log.getByText(/Read \d+% of “The lighthouse”\. \d+ of \d+ passages were left out/).click();
  const shown = await chat.log.getByRole('group', { name: 'The exact text that was sent' }).textContent();
  expect(model.requests.map(sentIn)).toEqual([
    `${shown}\n\nSummarize this page\n\nWhat does it say about its subject? Give its main points.`,
  ]);

  await chat.button('Retry').click();
  await chat.button('Read all of it').click();
  await chat.shows('Read all of “The lighthouse”, section by section');
  expect(model.requests.map(sentIn).join()).toContain(FACT);
});

test('the widget cites with no model, and highlights in the host page', async ({ page, site }) => {
  site.pages['/diary'] = `${diary()}<script src="/widget/sidelong.js" data-open></script>`;
  await page.goto(site.url('/diary'));
  const chat = chatIn(page);
  await chat.ask('When did the keeper leave the island?');
  await chat.shows('Nothing was sent');
  await source(chat).first().focus();
  await expect.poll(() => page.getByRole('tooltip').innerText()).toContain(FACT);
  await page.keyboard.press('Escape');
  await page.getByRole('tooltip').waitFor({ state: 'detached' });
  await expect.poll(() => chat.box.isVisible()).toBe(true);
  await page.keyboard.press('Enter');
  await expect.poll(() => highlighted(page)).toBe(FACT);
});
