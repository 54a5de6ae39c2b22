import { expect } from 'vitest';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';

const NOT_LOADED = 'Part of the chat could not be loaded. Check your connection.';
const LOOK = { toolCalls: [{ name: 'page_snapshot', arguments: {} }] };

async function visit(page, site, model) {
  site.pages['/host'] =
    `${site.pages['/tides']}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}"></script>`;
  await page.goto(site.url('/host'));
  await page.evaluate(() => Object.assign(window, { sameDocument: true }));
  return chatIn(page);
}

/** From now on the server has another build, whose parts have other names, and none of the earlier ones. */
async function deploy(page, name, { cachedEntry = false } = {}) {
  await page.unrouteAll();
  await page.route(/\/widget\/(load\.js|parts\/)/, async (route) => {
    const url = route.request().url();
    if (url.includes('/parts/') && !url.includes(`/parts/${name}-`)) return route.fulfill({ status: 404 });
    const response = await route.fetch({ url: url.replace(`/parts/${name}-`, '/parts/') });
    if (url.includes('/parts/') || (cachedEntry && url.endsWith('load.js')))
      return route.fulfill({ response });
    const body = (await response.text()).replace('/parts/', `/parts/${name}-`).replace('=`', `=\`${name}`);
    await route.fulfill({ response, body });
  });
}

test('a message that follows New chat is in the new chat, however slowly that loads', async ({
  page,
  site,
  model,
}) => {
  const chat = await visit(page, site, model);
  await chat.button('Open chat').click();
  model.reply('First answer.', 'Second answer.');
  await chat.ask('First');
  await chat.shows('First answer.');
  await chat.idle();
  const { hold, release } = gate();
  await page.route('**/widget/parts/**', (route) => hold.then(() => route.continue()));
  await chat.button('New chat').click();
  await chat.ask('Second');
  release();
  await chat.shows('Second answer.');
  await expect.poll(chat.text).not.toContain('First');
  expect(await chat.text()).toContain('Second answer.');
  expect(JSON.stringify(model.requests.at(-1).messages)).not.toContain('First answer.');
});

test('after a moment offline, Retry works at every stage, in a browser that remembers failed modules', async ({
  page,
  site,
  model,
}) => {
  await page.setViewportSize({ width: 320, height: 600 });
  const chat = await visit(page, site, model);
  const failure = page
    .getByText(/could not be loaded/)
    .filter({ visible: true })
    .first();
  async function failing(files, act) {
    await page.route(files, (route) => route.abort());
    await act();
    await failure.waitFor();
    await page.unrouteAll();
  }
  async function retry() {
    await chat.button('Retry').first().click();
    await failure.waitFor({ state: 'detached' });
  }

  await failing(/load\.js/, () => chat.button('Open chat').click());
  expect(await page.evaluate(`import('/widget/load.js').catch(() => 'remembered')`)).toBe('remembered');
  expect((await page.getByRole('alert').boundingBox()).height).toBeLessThan(100);
  await failure.click({ position: { x: 5, y: 5 } });
  // A part that another imports.
  await failing(/common-/, () => chat.button('Open chat').click());
  await retry();

  await failing(/parts/, () => chat.ask('What makes tides?'));
  expect([await failure.innerText(), await chat.box.inputValue()]).toEqual([NOT_LOADED, 'What makes tides?']);
  await failing(/client-/, async () => {
    await chat.button('Retry').click();
    await chat.shows(NOT_LOADED);
  });
  model.reply(LOOK, LOOK, 'The Moon.');
  await failing(/page-driver-/, async () => {
    await chat.button('Retry').click();
    await expect.poll(() => model.requests.length).toBe(1);
    await chat.idle();
  });
  await chat.button('Retry').click();
  await chat.shows('The Moon.');
  expect([await chat.box.inputValue(), await chat.log.getByText('What makes tides?').count()]).toEqual([
    '',
    1,
  ]);

  await chat.idle();
  await page.context().setOffline(true);
  await chat.button('History').click();
  await page.getByRole('status').getByText(NOT_LOADED).waitFor();
  await page.context().setOffline(false);
  await page.getByRole('searchbox').waitFor();
  expect(await page.evaluate('sameDocument')).toBe(true);
});

test('after a deploy the chat moves to the new files, with its draft and a private conversation', async ({
  page,
  site,
  model,
}) => {
  const chat = await visit(page, site, model);
  const moved = (name) => page.waitForResponse(new RegExp(`/parts/${name}-common`));
  await deploy(page, 'second', { cachedEntry: true });
  await chat.button('Open chat').click();
  await chat.box.waitFor();

  await deploy(page, 'third');
  const before = await chat.box.elementHandle();
  await chat.summarize();
  await before.waitForElementState('hidden');
  await chat.button('Retry').click();
  await chat.shows('test model speaking');
  await chat.idle();

  await chat.button('History').click();
  await chat.button('Private chat').click();
  await page.getByText('Nothing is saved').waitFor();
  const { hold, release } = gate();
  model.reply({ text: 'Between us', hold, rest: ', the Moon.' });
  await chat.ask('A secret question');
  await chat.shows('Between us');
  await chat.box.fill('Half a thought');
  await deploy(page, 'fourth');
  const writing = await chat.box.elementHandle();
  await Promise.all([moved('fourth'), chat.button('Settings').click()]);
  release();
  await page.waitForFunction((box) => !box.isConnected, writing);
  await chat.shows('Between us, the Moon.');
  await expect.poll(() => chat.box.inputValue()).toBe('Half a thought');
  await chat.button('History').click();
  await page.getByRole('searchbox').waitFor();
  expect(await page.getByRole('dialog', { name: 'Chat' }).innerText()).not.toContain('could not be loaded');
  expect(await page.evaluate('sameDocument')).toBe(true);
});
