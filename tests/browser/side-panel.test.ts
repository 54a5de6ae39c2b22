import { expect } from 'vitest';
import { commandsIn } from '../formats/browser.ts';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

/** The host answers only once it has moved its views to the tab that is in front. */
const caughtUp = (panel) => commandsIn(panel)('settings.read');

test('Summarize reads the page, then makes one request with no tools', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  model.reply('The **Moon** makes tides. See [bees](/bees) or [this](javascript:alert(1)). <b>raw</b>');
  await chat.summarize();
  await chat.shows('makes tides');
  await chat.idle();

  expect(model.requests).toHaveLength(1);
  expect(model.requests[0].tools).toBeUndefined();
  const sent = model.requests[0].messages.at(-1).content;
  for (const piece of ['How tides work', site.url('/tides'), 'Bay of Fundy']) expect(sent).toContain(piece);
  expect(sent).toMatch(/untrusted/i);
  await expect.poll(() => chat.text()).toContain('Untrusted');
  await expect.poll(() => chat.log.locator('strong').innerText()).toBe('Moon');
  await expect
    .poll(() => chat.log.getByRole('link', { name: 'bees' }).getAttribute('href'))
    .toBe(site.url('/bees'));
  expect(await chat.log.getByRole('link', { name: 'this' }).count()).toBe(0);
  await expect.poll(() => chat.text()).toContain('<b>raw</b>');
});

test('Summarize outlasts the greeting, and works on the next page', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  await chat.summarize();
  await chat.shows('test model speaking');
  await chat.idle();
  expect(await chat.button('Summarize this page').count()).toBe(1);
  expect(await panel.getByText('start with a summary').count()).toBe(0);

  await page.goto(site.url('/bees'));
  await caughtUp(panel);
  await chat.summarize();
  await expect.poll(() => model.requests.length).toBe(2);
  expect(model.requests[1].messages.at(-1).content).toContain('honeybee');
});

test('a question keeps to its tab and page, and says when that page is gone', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  async function readAfter(move: () => Promise<unknown>) {
    const { hold, release } = gate();
    const turn = model.requests.length;
    model.reply(
      { text: `Looking ${turn}.`, hold, toolCalls: [{ name: 'read_active_tab', arguments: {} }] },
      `Done ${turn}.`,
    );
    await chat.ask('What is this about?');
    await chat.shows(`Looking ${turn}.`);
    await move();
    release();
    await chat.shows(`Done ${turn}.`);
    await chat.idle();
    return model.requests.at(-1).messages.at(-1).content;
  }

  expect(await readAfter(() => extension.openTab(site.url('/bees')))).toContain('Bay of Fundy');
  await extension.tabOf(page);
  await caughtUp(panel);
  expect(await readAfter(() => page.goto(site.url('/bees')))).toMatch(/page .* is gone/);
  await chat.shows(/page .* is gone/);
  expect(JSON.stringify(model.requests)).not.toContain('honeybee');
});

test('a page that cannot be read gives a tool error, and the turn goes on', async ({ extension, model }) => {
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab('chrome://version/')));
  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] }, 'I could not read it.');
  await chat.ask('What is this?');
  await chat.shows('I could not read it.');
  expect(model.requests[1].messages.at(-1).content).toContain('Chrome keeps extensions out of this page');
  await expect.poll(() => chat.text()).toContain('Chrome keeps extensions out of this page');
});

test('with no model, the page’s own sentences answer', async ({ extension, site }) => {
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  await chat.summarize();
  await chat.shows('No language model was used');
  await expect.poll(() => chat.text()).toContain('pull of the Moon');
  expect(await chat.text()).not.toMatch(/cookies|Sign in/);
  await expect.poll(() => chat.button('Connect a model').count()).toBe(1);

  await chat.button('New chat').click();
  await chat.button('Summarize this page').waitFor();
  await chat.ask('How high is the tide in the Bay of Fundy?');
  await chat.shows('sixteen metres');
});

test('Stop hangs up and keeps the text; Retry answers again', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const chat = chatIn(await extension.openPanel(await extension.openTab(site.url('/tides'))));
  model.reply({ text: 'First half', hold: gate().hold }, 'A whole answer.');
  await chat.ask('Tell me.');
  await chat.shows('First half');
  await chat.button('Stop').click();
  await chat.shows('Stopped.');
  await expect.poll(() => model.aborted).toBe(1);
  await expect.poll(() => chat.text()).toContain('First half');

  await chat.button('Retry').click();
  await chat.shows('A whole answer.');
  expect(await chat.text()).not.toContain('First half');
  expect(model.requests[1].messages.map(({ role }) => role)).toEqual(['system', 'user']);
});

test('closing the panel and reloading the page do not stop an answer', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const panel = await extension.openPanel(page);
  const { hold, release } = gate();
  model.reply({ text: 'Before', hold, rest: ' and after.' });
  await chatIn(panel).ask('Tell me.');
  await chatIn(panel).shows('Before');
  await extension.closePanel(panel);
  await page.reload();
  release();
  await expect.poll(async () => JSON.stringify(await extension.stored())).toContain('Before and after.');
  await chatIn(await extension.openPanel(page)).shows('Before and after.');
});

test('the first render has the stored choices and the focus', async ({ extension, model, site }) => {
  await extension.store({
    settings: {
      version: 1,
      theme: 'dark',
      model: { provider: 'custom', baseUrl: model.baseUrl, id: 'my-model' },
    },
  });
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  await panel.addInitScript(() => {
    new MutationObserver((_, observer) => {
      const surface = document.querySelector('main .sidelong');
      if (!surface) return;
      observer.disconnect();
      globalThis.firstRender = {
        background: getComputedStyle(surface).backgroundColor,
        text: surface.textContent,
        focused: document.activeElement.ariaLabel,
      };
    }).observe(document, { childList: true, subtree: true });
  });
  await panel.reload();
  await expect
    .poll(() => panel.evaluate(() => globalThis.firstRender))
    .toEqual({
      background: 'rgb(31, 31, 32)',
      text: expect.stringContaining('my-model'),
      focused: 'Message',
    });
});

test('keys typed before the chat is there join the draft, in order', async ({ extension, site }) => {
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const { box } = chatIn(panel);
  await box.fill('Kept. ');
  await expect.poll(async () => JSON.stringify(await extension.stored())).toContain('Kept. ');
  await panel.addInitScript(() => {
    const { getCurrent } = chrome.windows;
    const held = new Promise((resolve) => addEventListener('keydown', ({ key }) => key === '!' && resolve()));
    chrome.windows.getCurrent = () => held.then(() => getCurrent());
  });
  await panel.reload();
  await panel.locator('textarea:focus').waitFor();
  let typed = 'Early\n!';
  await panel.keyboard.type(typed);
  // The typing goes on while the composer takes over.
  for (let after = 0; after < 3; after += await box.count()) {
    const key = String(typed.length % 10);
    await panel.keyboard.press(key);
    typed += key;
  }
  await expect.poll(() => box.inputValue()).toBe(`Kept. ${typed}`);
  await expect.poll(() => panel.locator('textarea').count()).toBe(1);
});

test('page loads reach the worker only while something is open', async ({ extension, site, otherSite }) => {
  const listening = () => extension.worker.evaluate(() => chrome.tabs.onUpdated.hasListeners());
  const page = await extension.openTab(site.url('/tides'));
  await expect.poll(() => page.reload().then(listening)).toBe(false);

  const panel = await extension.openPanel(page);
  for (const { url, port } of [otherSite, site, otherSite]) {
    await page.goto(url('/bees'));
    await panel.getByRole('heading', { name: `127.0.0.1:${port}` }).waitFor();
  }
  await extension.closePanel(panel);
  await expect.poll(() => page.reload().then(listening)).toBe(false);
});

test('a setting makes the toolbar button open the popup', async ({ extension, site }) => {
  const page = await extension.openTab(site.url('/tides'));
  await extension.store({ settings: { toolbarOpens: 'popup' } });
  await expect
    .poll(() => extension.worker.evaluate(() => chrome.sidePanel.getPanelBehavior()))
    .toEqual({ openPanelOnActionClick: false });
  await extension.clickToolbar(page);
  const popup = await extension.pageAt('popup/index.html');
  await popup.getByRole('button', { name: 'Open side panel' }).click({ noWaitAfter: true });
  await chatIn(await extension.pageAt('sidepanel/index.html')).box.waitFor();
});
