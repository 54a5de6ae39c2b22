import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { makePdf } from '../support/pdf.ts';

const sentIn = (request) => request.messages.at(-1).content;
const select = (page, text: string) =>
  page.locator('article p', { hasText: text }).click({ clickCount: 3, position: { x: 5, y: 5 } });
const selectionChip = (view, text = '') => view.getByRole('button', { name: `Remove Selection: ${text}` });
const pdf = (name: string, pages) => ({
  name,
  mimeType: 'application/pdf',
  buffer: Buffer.from(makePdf(pages)),
});

test('the selection follows the page as a chip, which can be removed or sent', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  await select(page, 'Spring tides');
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  await selectionChip(panel, 'Spring tides').click();
  await chat.ask('Hello');
  await chat.shows('No page was read');
  expect(sentIn(model.requests[0])).toMatch(/\/tides\n<\/untrusted>\n\nHello$/);
  expect(sentIn(model.requests[0])).not.toContain('Spring tides');

  await select(page, 'The shape');
  await selectionChip(panel, 'The shape').waitFor();
  await chat.ask('Where is that?');
  await chat.shows('Read all of “Selection in How tides work”');
  await chat.shows('Selection: The shape');
  expect(sentIn(model.requests[1])).toMatch(/<untrusted>.*Bay of Fundy.*<\/untrusted>/s);
  expect(await selectionChip(panel).count()).toBe(0);
});

test('the widget keeps the selection when the user clicks into the chat', async ({ page, model, site }) => {
  site.pages['/tides'] += `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}"></script>`;
  await page.goto(site.url('/tides'));
  const chat = chatIn(page);
  await select(page, 'Spring tides');
  await chat.button('Open chat').click();
  await selectionChip(page, 'Spring tides').waitFor();
  await page.locator('article h1').click();
  await selectionChip(page).waitFor({ state: 'detached' });

  await select(page, 'The shape');
  await chat.box.click();
  await selectionChip(page, 'The shape').waitFor();
  await chat.ask('Where?');
  await chat.shows('test model speaking');
  expect(sentIn(model.requests[0])).toContain('Bay of Fundy');
  expect(sentIn(model.requests[0])).not.toContain('Spring tides');
});

test('the shortcut summarizes, and the context menu works on a selection', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  await extension.pressShortcut(page, 'summarize');
  // A dispatched event carries no gesture, so Chrome refuses the panel and the overlay opens.
  const overlay = await extension.overlayOf(page);
  const chat = chatIn(overlay);
  await chat.shows('Read all of “How tides work”');

  for (const [menuItemId, withPage] of [
    ['summarize', false],
    ['explain', true],
    ['translate', false],
  ]) {
    model.reply(`Did ${menuItemId}.`);
    await extension.chooseMenuItem(page, { menuItemId, selectionText: 'Neap tides come' });
    await chat.shows(`Did ${menuItemId}.`);
    await chat.idle();
    const sent = sentIn(model.requests.at(-1));
    expect(sent).toMatch(
      new RegExp(`Title: Selection in .*\\] Neap tides come\n.*${menuItemId} the selected text`, 'is'),
    );
    expect(sent.includes('Bay of Fundy')).toBe(withPage);
  }

  const { settings } = await extension.stored();
  await extension.store({ settings: { ...settings, language: 'fi' } });
  model.reply('Vuorovesi.');
  await extension.chooseMenuItem(page, { menuItemId: 'translate', selectionText: 'Neap tides come' });
  await chat.shows('Vuorovesi.');
  await chat.idle();
  expect(sentIn(model.requests.at(-1))).toContain('selected text into Finnish');

  await extension.chooseMenuItem(page, { menuItemId: 'ask', selectionText: 'Words in a frame' });
  await selectionChip(overlay, 'Words in a frame').waitFor();

  await extension.store({ settings: { ...settings, neverRead: ['https://bank.test'] } });
  await extension.chooseMenuItem(page, {
    menuItemId: 'explain',
    selectionText: 'kestrel',
    frameUrl: 'https://bank.test/a',
  });
  await overlay.getByRole('alert').getByText('This site is not read').waitFor();
  expect(JSON.stringify(await extension.stored())).not.toContain('kestrel');
  expect(model.requests.map(({ tools }) => tools)).toEqual(Array(5).fill(undefined));
});

test.for(['the shortcut', 'the context menu'])(
  '%s opens the side panel within the gesture',
  async (way, { extension, site }) => {
    const carrier = await extension.openTab(extension.url('manifest.json'));
    const tab = await extension.tabOf(await extension.openTab(site.url('/tides')));
    // A message from an extension's page carries its gesture to the worker, as far as the listener's first wait.
    await extension.worker.evaluate(
      ([way, tab]) =>
        chrome.runtime.onMessage.addListener(function fire() {
          chrome.runtime.onMessage.removeListener(fire);
          if (way === 'the shortcut') chrome.commands.onCommand.dispatch('summarize', tab);
          else chrome.contextMenus.onClicked.dispatch({ menuItemId: 'summarize-page' }, tab);
        }),
      [way, tab],
    );
    await carrier.evaluate(() => void chrome.runtime.sendMessage('gesture'));
    await chatIn(await extension.pageAt('sidepanel/index.html')).shows('Taken from “How tides work”');
  },
);

test('the shortcut answers in the conversation on screen, also one from another site', async ({
  extension,
  site,
  otherSite,
}) => {
  const page = await extension.openTab(site.url('/tides'));
  const chat = chatIn(await extension.openPanel(page));
  await chat.summarize();
  await chat.shows('Taken from “How tides work”');
  const [, id] = /openId\W+([\w-]+)/.exec(JSON.stringify(await extension.stored()));
  const other = await extension.openTab(otherSite.url('/bees'));
  await chat.button('Summarize this page').waitFor();
  // What a run leaves behind when it has acted in that tab.
  const visit = { id, home: { shelf: site.origin, incognito: false }, shownOn: otherSite.origin };
  await extension.worker.evaluate((values) => chrome.storage.session.set(values), {
    [`visit:${(await extension.tabOf(other)).id}`]: visit,
  });
  await page.bringToFront();
  await extension.pressShortcut(other, 'summarize');
  await chat.shows('Taken from “How bees find flowers”');
  await expect.poll(() => chat.text()).toContain('How tides work');
});

test('a PDF can be sent with no words', async ({ page, site }) => {
  site.pages['/tides'] += '<script src="/widget/sidelong.js" data-open></script>';
  await page.goto(site.url('/tides'));
  await page.locator('input[type=file]').setInputFiles(pdf('owls.pdf', [['Owls hunt by ear in the dark.']]));
  await chatIn(page).button('Send').click();
  await chatIn(page).shows('Owls hunt by ear');
});

test('@ adds another tab and a PDF can be attached, but a scan is refused', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  await extension.chooseModel(model.baseUrl);
  await extension.openTab(otherSite.url('/bees'));
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.box.pressSequentially('@bee');
  await panel.getByRole('option', { name: 'How bees find flowers' }).click();
  await panel
    .locator('input[type=file]')
    .setInputFiles([pdf('scan.pdf', [[]]), pdf('owls.pdf', [['A first page.'], ['Owls hunt by ear.']])]);
  await panel.getByText(/scan\.pdf: .*no text/).waitFor();
  await panel.getByRole('img', { name: 'Reading the file' }).waitFor({ state: 'detached' });
  await chat.button('Remove owls.pdf').waitFor();
  expect(await faultsIn(panel)).toEqual([]);

  model.reply((request) => `By ear [${/\[(\d+)\] \(page 2\) Owls/.exec(sentIn(request))[1]}].`);
  await chat.ask('Compare them');
  await chat.log.getByRole('button', { name: 'Source' }).click();
  await expect
    .poll(() => panel.getByRole('tooltip').innerText())
    .toBe('page 2 · owls.pdf\nOwls hunt by ear.');
  for (const title of ['How tides work', 'How bees find flowers', 'owls.pdf'])
    await chat.shows(`Read all of “${title}”`);
});

test('the switch in Settings stops a site from being read', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.button('Settings').click();
  await panel.getByRole('switch', { name: 'Never read this site' }).click();
  await panel.getByRole('switch', { name: 'Never read this site', checked: true }).press('Escape');
  await chat.summarize();
  await chat.shows('This site is not read');
  await chat.idle();
  expect(model.requests).toEqual([]);
});
