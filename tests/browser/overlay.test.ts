import { expect } from 'vitest';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const boxOf = async (frame) => (await frame.frameElement()).boundingBox();
const overlayCount = (page) => page.locator('[data-sidelong=overlay]').count();

async function drag(page, x, y, dx, dy) {
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + dx, y + dy, { steps: 4 });
  await page.mouse.up();
}

test('opened from the panel, it shows the same conversation live', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const panel = chatIn(await extension.openPanel(page));
  await panel.button('Open agent overlay').click();
  const overlay = chatIn(await extension.overlayOf(page));

  const { hold, release } = gate();
  model.reply({ text: 'Half', hold, rest: ' and whole.' });
  await overlay.summarize();
  await Promise.all([panel.shows('Half'), overlay.shows('Half')]);
  release();
  await Promise.all([panel.shows('Half and whole.'), overlay.shows('Half and whole.')]);
  expect(model.requests[0].messages.at(-1).content).not.toContain('Sidelong');

  const seenByPage = await page.evaluate(() => ({
    root: document.querySelector('[data-sidelong]').shadowRoot,
    frames: window.length,
    text: document.documentElement.outerHTML.includes('whole'),
  }));
  expect(seenByPage).toEqual({ root: null, frames: 0, text: false });
});

test('the context menu opens it under a strict policy, and the shortcut toggles it', async ({
  extension,
  site,
}) => {
  site.pages['/strict'] = {
    body: '<title>Strict</title><p>Locked down.',
    headers: { 'content-security-policy': "default-src 'none'; require-trusted-types-for 'script'" },
  };
  const page = await extension.openTab(site.url('/strict'));
  // Updating a menu item fails unless it exists.
  await extension.worker.evaluate(() => chrome.contextMenus.update('open-overlay', {}));
  await extension.chooseMenuItem(page, { menuItemId: 'open-overlay' });
  expect((await boxOf(await extension.overlayOf(page))).width).toBe(380);

  const commands = await extension.worker.evaluate(() => chrome.commands.getAll());
  expect(commands.find(({ name }) => name === 'toggle-overlay').shortcut).not.toBe('');
  await extension.pressShortcut(page, 'toggle-overlay');
  await expect.poll(() => overlayCount(page)).toBe(0);
});

test('it moves, resizes, collapses, returns after a navigation, and closes', async ({
  extension,
  site,
  otherSite,
}) => {
  const page = await extension.openTab(site.url('/tides'));
  let frame = await extension.openOverlay(page);
  const start = await boxOf(frame);

  await drag(page, start.x + 100, start.y - 15, -300, -40);
  await expect.poll(() => boxOf(frame)).toEqual({ ...start, x: start.x - 300, y: start.y - 40 });
  await drag(page, start.x - 303, start.y + 100, -60, 0);
  const placed = { ...start, x: start.x - 360, y: start.y - 40, width: start.width + 60 };
  await expect.poll(() => boxOf(frame)).toEqual(placed);

  await page.goto(otherSite.url('/bees'));
  frame = await extension.overlayOf(page);
  expect(await boxOf(frame)).toEqual(placed);

  const right = placed.x + placed.width;
  await page.mouse.click(right - 49, placed.y - 15);
  await expect.poll(() => boxOf(frame)).toBeNull();
  await page.mouse.click(right - 49, placed.y + placed.height - 15);
  await expect.poll(() => boxOf(frame)).toEqual(placed);

  await page.mouse.click(right - 19, placed.y - 15);
  await expect.poll(() => overlayCount(page)).toBe(0);
  await expect
    .poll(() => extension.worker.evaluate(() => chrome.storage.session.getKeys()))
    .not.toContainEqual(expect.stringMatching(/^overlay:/));
});

test('a page that frames the overlay’s URL itself gets no chat', async ({ extension, site }) => {
  site.pages['/framer'] = `<iframe src="${extension.url('overlay/index.html#token=guess')}"></iframe>`;
  const page = await extension.openTab(site.url('/framer'));
  const [, frame] = page.frames();
  const heard = await frame.evaluate(
    () =>
      new Promise((resolve) => {
        const port = chrome.runtime.connect({ name: JSON.stringify({ overlayToken: 'guess' }) });
        port.onMessage.addListener(resolve);
        port.onDisconnect.addListener(() => resolve('refused'));
      }),
  );
  expect(heard).toBe('refused');
  expect(await chatIn(frame).box.count()).toBe(0);
});

test('where it cannot open, the panel says why', async ({ extension }) => {
  const panel = await extension.openPanel(await extension.openTab('chrome://version/'));
  await chatIn(panel).button('Open agent overlay').click();
  await expect.poll(() => panel.getByRole('alert').innerText()).toContain('Chrome keeps extensions out');
});
