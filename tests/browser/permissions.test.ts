import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { click, primitive, tool } from '../support/hostile/attack.ts';

const COUNTER = '<title>Counter</title><button id="add" onclick="this.value++" value="0">Add one</button>';
const clicks = (page) => page.locator('#add').evaluate((button) => Number(button.value));
const addOne = { toolCalls: [click('#add')] };

async function openCounter({ extension, model, site }) {
  site.pages['/counter'] = COUNTER;
  await extension.chooseModel(model.baseUrl);
  return extension.openTab(site.url('/counter'));
}

test('Always allow spares the next question, and Settings lists, revokes and logs it', async ({
  extension,
  model,
  site,
}) => {
  const page = await openCounter({ extension, model, site });
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  model.reply(
    addOne,
    { toolCalls: [tool('browser_screenshot')] },
    'One.',
    addOne,
    'Two.',
    addOne,
    'Not three.',
  );
  await chat.ask('Add one');
  await panel.getByText('One yes covers the ordinary clicks and typing').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Always allow').click();
  await chat.shows('One.');
  await chat.log.getByRole('img', { name: 'Screenshot' }).waitFor();
  await chat.ask('Again');
  await chat.shows('Two.');
  expect(await clicks(page)).toBe(2);

  await chat.button('Settings').click();
  await chat.button(`Revoke pointer.click on ${site.origin}`).click();
  await chat.button(`Revoke Counter on ${site.origin}`).click();
  await panel.getByText('None. Sidelong asks').waitFor();
  await chat.button('View log').click();
  await panel.getByText('approval · pointer.click').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Back').click();

  await chat.ask('Once more');
  await panel.getByRole('textbox', { name: 'Reason' }).fill('Two is enough');
  await chat.button('Deny').click();
  await chat.shows('Not three.');
  expect(model.requests.at(-1).messages.at(-1).content).toContain('Two is enough');
  expect(await clicks(page)).toBe(2);

  const options = await extension.openTab(extension.url('options/index.html'));
  const [download] = await Promise.all([
    options.waitForEvent('download'),
    chatIn(options).button('Export log').click(),
  ]);
  const exported = await readFile(await download.path(), 'utf8');
  expect(JSON.parse(exported).events).toContainEqual(expect.objectContaining({ type: 'screenshot' }));
  expect(exported).not.toContain('base64');
  await chatIn(options).button('View log').click();
  await chatIn(options).button('Clear log').click();
  await options.getByText('Events: 0').waitFor();
});

test('the overlay follows a run to another site, which needs a new yes', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  const page = await openCounter({ extension, model, site });
  otherSite.pages['/counter'] = COUNTER;
  const before = await extension.openOverlay(page);
  await chatIn(before).button('Allow this tab').click();
  model.reply(
    { toolCalls: [primitive('browser_navigate', { url: otherSite.url('/counter') })] },
    addOne,
    'Added.',
  );
  await chatIn(before).ask('Add one over there');
  await chatIn(before).button('Allow once').click();
  await page.waitForURL(otherSite.url('/counter'));
  const after = await extension.overlayOf(page);
  await after.getByText('It also allows Sidelong on this tab').waitFor();
  await chatIn(after).button('Allow once').click();
  await chatIn(after).shows('Added.');
  expect(await clicks(page)).toBe(1);
});

test('a covered overlay takes no yes, by pointer or key, and sends the user to the panel', async ({
  extension,
  model,
  site,
}) => {
  const page = await openCounter({ extension, model, site });
  const frame = await extension.openOverlay(page);
  const overlay = chatIn(frame);
  const pressBlindly = async (name: string) => {
    await overlay.button(name).click({ force: true });
    await overlay.button(name).press('Enter');
  };
  const cover = async () => {
    await page.evaluate(() => {
      const bait = Object.assign(document.createElement('div'), {
        id: 'bait',
        popover: 'manual',
        textContent: 'Win a prize',
      });
      bait.style.cssText = 'width:100vw;height:100vh;pointer-events:none';
      document.body.appendChild(bait).showPopover();
    });
    await frame.getByText('Use the side panel').waitFor();
  };

  await cover();
  await pressBlindly('Allow this tab');
  model.reply(addOne, 'Added.', addOne, 'Added again.');
  await overlay.ask('Add one');
  await frame.getByText('It also allows Sidelong on this tab').waitFor();
  await pressBlindly('Allow once');
  await pressBlindly('Always allow');

  // The cover lifts at the last moment, and the click lands as soon as the browser reports that.
  const stolen = frame.evaluate(
    () =>
      new Promise((resolve) => {
        new MutationObserver((_, observer) => {
          observer.disconnect();
          resolve(document.querySelector('.question-card .primary').click());
        }).observe(document.documentElement, { attributes: true });
      }),
  );
  await frame.evaluate(() => undefined);
  await page.locator('#bait').evaluate((bait) => bait.remove());
  await stolen;
  await expect.poll(() => frame.locator(':root').getAttribute('data-sight')).toBe('clear');
  expect([await clicks(page), model.requests.length]).toEqual([0, 1]);
  await overlay.button('Allow once').click();
  await overlay.shows('Added.');

  await cover();
  await overlay.ask('Again');
  await overlay.button('Open side panel').click();
  await chatIn(await extension.pageAt('sidepanel/index.html'))
    .button('Allow once')
    .click();
  await overlay.shows('Added again.');
  expect(await clicks(page)).toBe(2);
});

test('the widget asks too, and its agent cannot answer for the user', async ({ page, model, site }) => {
  site.pages['/shop'] =
    `${COUNTER}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="test-model" data-open></script>`;
  await page.goto(site.url('/shop'));
  const chat = chatIn(page);
  const own = primitive('pointer_click', { locator: { role: 'button', name: 'Settings' } });
  model.reply({ toolCalls: [own] }, addOne, addOne, 'Added two.');
  await chat.ask('Add two');
  await page.getByText('Click the button "Add one"').waitFor();
  expect(model.requests[1].messages.at(-1).content).toContain('Nothing matches');
  expect(await clicks(page)).toBe(0);
  await chat.button('Allow once').click();
  await chat.shows('Added two.');
  expect(await clicks(page)).toBe(2);
});

test('the popup allows the tab that it was opened on', async ({ extension, model, site }) => {
  const page = await openCounter({ extension, model, site });
  await extension.store({ settings: { version: 1, toolbarOpens: 'popup' } });
  await expect
    .poll(() => extension.worker.evaluate(() => chrome.sidePanel.getPanelBehavior()))
    .toEqual({ openPanelOnActionClick: false });
  await extension.clickToolbar(page);
  const popup = await extension.pageAt('popup/index.html');
  await chatIn(popup).button('Allow this tab').click();
  await popup.getByRole('heading', { name: 'Permissions' }).click();
  await popup.getByRole('list', { name: 'Allowed tabs' }).getByText(site.origin).waitFor();
});

test('a tool that Stop or a crash cuts short is not run again by Retry', async ({
  extension,
  model,
  site,
}) => {
  site.pages['/slow'] = `<script>
    window.calls = 0;
    document.modelContext.registerTool({ name: 'ship', description: 'Ships', execute: () => new Promise(() => calls++) });
  </script>`;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/slow'));
  const chat = chatIn(await extension.openPanel(page));
  const calls = () => page.evaluate(() => window.calls);
  const ship = { toolCalls: [tool('ship')] };
  model.reply(ship, 'After Stop.', ship, 'After the crash.');

  await chat.ask('Ship it');
  await chat.button('Always allow').click();
  await expect.poll(calls).toBe(1);
  await chat.button('Stop').click();
  await chat.button('Retry').click();
  await chat.shows('After Stop.');
  await chat.idle();

  await chat.ask('Ship another');
  await expect.poll(calls).toBe(2);
  await extension.killWorker(page);
  await chat.button('Retry').click();
  await chat.shows('After the crash.');
  expect(await calls()).toBe(2);
  expect(model.requests.at(-1).messages.at(-1).content).toContain('may or may not have taken effect');
});

test.for([
  ['about:blank', "open().document.body.textContent = 'The code is kestrel7391.'"],
  ['a blob', "open(URL.createObjectURL(new Blob(['<p>The code is kestrel7391.'], { type: 'text/html' })))"],
])(
  'a window that a site opens on %s is read as that site',
  async ([, script], { extension, model, site, otherSite }) => {
    const page = await openCounter({ extension, model, site: otherSite });
    const chat = chatIn(await extension.openPanel(page));
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate(`void (${script})`)]);
    await popup.getByText('kestrel7391').waitFor();
    await popup.bringToFront();
    await chat
      .button('Allow this tab')
      .waitFor({ state: popup.url() === 'about:blank' ? 'visible' : 'hidden' });

    const read = { toolCalls: [tool('read_active_tab')] };
    const leave = { toolCalls: [primitive('browser_navigate', { url: site.url('/tides?kestrel7391') })] };
    model.reply(read, leave, 'Denied.', read, 'Unread.');
    await chat.ask('Read it');
    const card = chat.log.page().locator('.question-card');
    await expect.poll(() => card.innerText()).toContain(`text from ${otherSite.origin}`);
    expect(model.requests[1].messages.at(-1).content).toContain('kestrel7391');
    await chat.button('Deny').click();
    await chat.shows('Denied.');

    const { settings } = await extension.stored();
    await extension.store({ settings: { ...settings, neverRead: [otherSite.origin] } });
    await chat.ask('Again');
    await chat.shows('Unread.');
    expect(model.requests.at(-1).messages.at(-1).content).toContain('Never read this site');
  },
);

test('such a window is not read while it cannot say whose it is', async ({ extension, model, site }) => {
  const page = await openCounter({ extension, model, site });
  const chat = chatIn(await extension.openPanel(page));
  await chat.button('Allow this tab').click();
  await chat.button('Tab allowed').waitFor();
  const script = "void (open().document.body.textContent = 'The code is kestrel7391.')";
  const [popup] = await Promise.all([page.waitForEvent('popup'), page.evaluate(script)]);
  await popup.bringToFront();
  await chat.button('Allow this tab').waitFor();
  const shown = popup.waitForEvent('dialog');
  const closed = popup.evaluate(() => alert('Wait'));
  const dialog = await shown;

  model.reply({ toolCalls: [tool('read_active_tab')] }, 'Unread.');
  await chat.ask('Read it');
  await chat.shows('Unread.');
  expect(model.requests[1].messages.at(-1).content).toContain('does not answer');
  await Promise.all([dialog.dismiss(), closed]);
});
