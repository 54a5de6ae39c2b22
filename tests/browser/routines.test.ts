import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { test } from '../support/fixtures.ts';
import { html, open } from '../support/teaching.ts';

const shop = (price, more = '') =>
  html(`<h1>Lamp</h1><p>Now: <time></time></p><p>Price <span class="price">${price}</span></p>${more}
  <script>document.querySelector('time').append(new Date().toLocaleTimeString())</script>`);

/** What Chrome does once the stored time has passed, however long ago. */
async function fallDue(extension, change = {}) {
  await extension.worker.evaluate(async (more) => {
    const all = Object.entries(await chrome.storage.local.get(null)).filter(([key]) =>
      key.startsWith('routine:'),
    );
    await chrome.storage.local.set(
      Object.fromEntries(
        all.map(([key, state]) => [key, { ...state, due: Date.now() - 3 * 86_400_000, ...more }]),
      ),
    );
    await chrome.alarms.create('routines', { when: Date.now() });
  }, change);
}

async function start(extension, site, home) {
  // Nobody can answer Chrome's own prompt, so the notices are caught where they would show.
  await extension.worker.evaluate(() => {
    globalThis.notices = [];
    chrome.notifications = { create: async ({ message }) => notices.push(message) };
  });
  const user = await open(extension, site, home);
  const { panel, chat } = user;
  await panel.evaluate(() => void Object.assign(chrome.permissions, { request: async () => false }));
  return {
    ...user,
    notices: () => extension.worker.evaluate(() => globalThis.notices),
    history: () => panel.getByRole('list', { name: 'History' }).locator('strong').allInnerTexts(),
    async approve() {
      await chat.button('Save').click();
      await chat.button('Approve').click();
    },
  };
}

async function watchPrice({ page, chat }) {
  await chat.button('Routines').click();
  await chat.button('Watch something on this page').click();
  await page.locator('[data-sidelong=recording][data-mode=point]').waitFor();
  await page.locator('.price').click();
}

test('a watch tells when a price passes a value, and pauses on a page that it cannot read', async ({
  extension,
  site,
}) => {
  const user = await start(extension, site, shop('$20.00'));
  const { panel, chat, history, notices } = user;
  await watchPrice(user);
  await panel.getByLabel('Tell me when it').selectOption({ label: 'Goes below' });
  await panel.getByLabel('Value').fill('15');
  await chat.button('Save').click();
  await chat.button('Approve').waitFor();
  await chat.button('Approve').click();
  await expect.poll(history).toEqual(['First reading']);
  for (const [price, outcome] of [
    ['$20.00', 'No change'],
    ['$18.00', 'Changed'],
    ['$14.50', 'Passed your value'],
  ]) {
    site.pages['/'] = shop(price);
    await fallDue(extension);
    await expect.poll(async () => (await history())[0]).toBe(outcome);
  }
  expect(await notices()).toEqual(['$14.50']);
  await panel.getByText('From 14.5 to 20, now 14.5').waitFor();
  expect(await faultsIn(panel)).toEqual([]);

  site.pages['/'] = { status: 302, body: '', headers: { location: '/login' } };
  site.pages['/login'] = html('<input type="password">');
  await fallDue(extension);
  await panel.getByRole('alert').getByText('The site asks you to sign in.').waitFor();
  expect((await notices()).at(-1)).toBe('Paused. The site asks you to sign in.');
  await expect.poll(() => extension.worker.evaluate(() => chrome.alarms.get('routines'))).toBeUndefined();
  expect(await history()).toHaveLength(5);
  expect(extension.context.pages().filter((page) => page.url().startsWith(site.origin))).toHaveLength(1);

  await chat.button('Delete').click();
  await chat.button('Undo').click();
  await panel.getByText('Needs your approval').waitFor();
});

test('a watch whose target is gone never says that nothing changed', async ({ extension, site }) => {
  const user = await start(extension, site, shop('$20.00'));
  await watchPrice(user);
  await user.approve();
  await expect.poll(user.history).toEqual(['First reading']);
  site.pages['/'] = html('<h1>Lamp</h1><p>Postage <span>$20.00</span>');
  await fallDue(extension);
  await expect
    .poll(user.notices, { timeout: 40_000 })
    .toEqual([expect.stringMatching(/^Paused. The page does not show/)]);
});

test('an action runs unattended as approved, once for all missed times, and not after a crash or an edit', async ({
  extension,
  site,
}) => {
  const form = (more = '') =>
    html(
      `<form action="/saved" ${more}><label>Hours <input name="hours"></label><button>Save</button></form>`,
    );
  site.pages['/saved'] = html('<p role="status">Saved</p>');
  const user = await start(extension, site, form());
  const { page, panel, chat, history, notices } = user;
  const saved = () => site.requests.filter((url) => url.startsWith('/saved')).slice(1);
  await user.teach();
  await page.getByLabel('Hours').click();
  await page.keyboard.type('seven');
  await page.getByText('Save').click();
  await page.waitForURL('**/saved*');
  await user.finish(3);
  await user.save('hours');
  await chat.button('Routines').click();
  await chat.button('Schedule an action').click();
  await panel.getByRole('textbox', { name: 'Hours' }).fill('eight');
  await page.goto(site.url());
  await user.approve();
  await panel.getByText(/Next: /).waitFor();
  await fallDue(extension);
  await expect.poll(history).toEqual(['Done']);
  expect(saved().filter((url) => url.includes('eight'))).toHaveLength(1);

  site.pages['/'] = form(`onsubmit="return confirm('Also close the month?')"`);
  await fallDue(extension);
  await expect.poll(notices).toEqual([expect.stringContaining('outside what you approved')]);

  site.pages['/'] = form();
  await chat.button('Resume').click();
  await chat.button('Pause').waitFor();
  await fallDue(extension, { running: { at: Date.now() } });
  await panel
    .getByRole('alert')
    .getByText(/may be half done/)
    .waitFor();

  await chat.button('Edit').click();
  await panel.getByRole('textbox', { name: 'Hours' }).fill('nine');
  await chat.button('Save').click();
  await chat.button('Approve').waitFor();
  await fallDue(extension);
  await expect.poll(() => extension.worker.evaluate(() => chrome.alarms.get('routines'))).toBeUndefined();
  expect(saved()).toEqual(['/saved?hours=eight']);
});

test('a step that deletes runs only under an approval that warned of it', async ({ extension, site }) => {
  const form = (more = '') => html(`<form action="/saved"><button name="go" ${more}>Next</button></form>`);
  site.pages['/saved'] = html('<p role="status">Saved</p>');
  const user = await start(extension, site, form());
  const { page, panel, chat, history, notices } = user;
  const warning = panel.getByText('This may pay, send or delete something each time.');
  const presses = () => site.requests.filter((url) => url.startsWith('/saved')).length;
  await user.teach();
  await page.getByText('Next').click();
  await page.waitForURL('**/saved*');
  await user.finish(2);
  await user.save('tidy');
  await chat.button('Routines').click();
  await chat.button('Schedule an action').click();
  await chat.button('Save').click();
  await chat.button('Approve').waitFor();
  expect(await warning.count()).toBe(0);
  await chat.button('Approve').click();
  await panel.getByText(/Next: /).waitFor();

  site.pages['/'] = form('title="Delete all"');
  const before = presses();
  await fallDue(extension);
  await expect.poll(notices).toEqual([expect.stringContaining('approve it again')]);
  await warning.waitFor();
  expect(presses()).toBe(before);
  await chat.button('Approve').click();
  await panel.getByText(/Next: /).waitFor();
  await fallDue(extension);
  await expect.poll(async () => (await history())[0]).toBe('Done');
});

test('a prompt gets the page and no tools, and only the model that was approved', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { panel, chat, notices, approve } = await start(extension, site, shop('$20.00'));
  await chat.button('Routines').click();
  await chat.button('Schedule a prompt').click();
  await panel.getByLabel('Prompt', { exact: true }).fill('Is it cheap?');
  await approve();
  model.reply('Not yet.');
  await chat.button('Run now').click();
  await expect.poll(notices).toEqual(['Not yet.']);
  expect(model.requests[0].tools).toBeUndefined();
  expect(JSON.stringify(model.requests[0].messages)).toContain('$20.00');

  await extension.chooseModel(model.baseUrl, { id: 'another' });
  await fallDue(extension);
  await expect.poll(notices).toContain('Paused. It has changed since you approved it.');
  expect(model.requests).toHaveLength(1);
});
