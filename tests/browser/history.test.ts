import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { writeArchive } from '../../lib/store/history/archive.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { answer, conversation, question } from '../support/history.ts';

function historyIn(view) {
  const button = (name) => view.getByRole('button', { name, exact: true });
  const choose = async (menu: string, item: string) => {
    await button(menu).click();
    await view.getByRole('menuitem', { name: item, exact: true }).click();
  };
  const manage = (item: string) => choose('Export, import or clear', item);
  return {
    button,
    manage,
    search: view.getByRole('searchbox', { name: 'Search history' }),
    open: () => button('History').click(),
    titles: () => view.locator('.history-entry > :first-child').allInnerTexts(),
    entry: (title: string) => view.locator('.history-entry', { hasText: title }),
    act: (title: string, item: string) => choose(`Actions for ${title}`, item),
    says: (text) => view.getByRole('status').getByText(text).waitFor(),
    async import(content: string) {
      await view
        .locator('.history input[type=file]')
        .setInputFiles({ name: 'history.json', mimeType: 'application/json', buffer: Buffer.from(content) });
    },
    async download(start: () => Promise<void>) {
      const [file] = await Promise.all([view.waitForEvent('download'), start()]);
      return { name: file.suggestedFilename(), text: await readFile(await file.path(), 'utf8') };
    },
  };
}

const chats = (here: string, there: string) => [
  conversation('tides', { shelf: here, title: 'Tide tables', updatedAt: Date.UTC(2025, 5, 3) }),
  conversation('moon', { shelf: here, title: 'The Moon', updatedAt: Date.UTC(2025, 5, 2) }),
  conversation('bees', {
    shelf: there,
    title: 'Bees',
    updatedAt: Date.UTC(2025, 5, 1),
    messages: [
      question('q', 'What do they eat?', 1, there),
      answer('a', 'Workers feed the queen **gelée royale** all her life.'),
    ],
  }),
];

async function stockedPanel({ extension, site, otherSite }) {
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const history = historyIn(panel);
  await history.open();
  await history.says('No conversations yet.');
  await history.import(writeArchive(chats(site.origin, otherSite.origin)).join(''));
  await history.says('Imported: 3 new');
  await history.button('Dismiss').click();
  await panel.getByText('Imported').waitFor({ state: 'detached' });
  await expect.poll(history.titles).toEqual(['Tide tables', 'The Moon']);
  return { panel, history };
}

test('rename, pin, delete with undo and clear, by keyboard too', async ({ extension, site, otherSite }) => {
  const { panel, history } = await stockedPanel({ extension, site, otherSite });
  await history.button('Actions for The Moon').press('Enter');
  await panel.keyboard.press('Escape');
  await panel.keyboard.press('Enter');
  await panel.keyboard.press('Enter');
  await panel.keyboard.type('Luna');
  await panel.keyboard.press('Enter');
  await expect.poll(history.titles).toEqual(['Tide tables', 'Luna']);
  for (const key of ['Tab', 'Enter', 'ArrowDown', 'Enter']) await panel.keyboard.press(key);
  await expect.poll(history.titles).toEqual(['Luna', 'Tide tables']);

  await history.entry('Luna').click();
  await chatIn(panel).shows('Answer moon-a');
  await history.open();
  await history.act('Luna', 'Delete');
  await history.says('Deleted “Luna”');
  expect(JSON.stringify(await extension.stored())).not.toMatch(/Luna|moon/);
  await panel.keyboard.press('Enter');
  await expect.poll(history.titles).toEqual(['Luna', 'Tide tables']);
  await expect.poll(() => history.entry('Luna').getAttribute('aria-current')).toBe('true');

  await history.button('Back').click();
  await chatIn(panel).box.fill('A draft');
  await history.button('History').click();
  await history.manage('Clear this site');
  await history.button('Delete all').click();
  await history.says('No conversations yet.');
  expect(await panel.locator('.composer textarea').inputValue()).toBe('');
  expect(JSON.stringify(await extension.stored())).not.toContain(site.origin);
  await history.button('All sites').click();
  await expect.poll(history.titles).toEqual(['Bees']);
  await history.manage('Clear all history');
  await history.button('Delete all').click();
  await history.says('No conversations yet.');
  expect(JSON.stringify(await extension.stored())).not.toContain(otherSite.origin);
});

test('a search finds another site’s conversation, which goes on at that site', async ({
  extension,
  site,
  otherSite,
}) => {
  const { panel, history } = await stockedPanel({ extension, site, otherSite });
  await history.search.fill('GELEE queen');
  await expect.poll(history.titles).toEqual(['Bees']);
  await expect.poll(() => panel.locator('mark').innerText()).toBe('gelée');
  await history.entry('Bees').click();
  await panel.getByRole('heading', { name: 'Bees' }).waitFor();
  await panel.getByRole('button', { name: 'Continue on' }).click();
  await chatIn(panel).shows('What do they eat?');
  await expect.poll(() => otherSite.requests).toContain('/page');
});

test('a private chat outlasts the worker and the site, and never reaches the disk', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  const before = await extension.stored();
  await chat.button('History').click();
  await chat.button('Private chat').click();
  await panel.getByText('Nothing is saved').waitFor();
  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] }, 'First answer.', 'Second answer.');
  await chat.ask('A secret');
  await chat.shows('First answer.');
  await chat.idle();
  await expect
    .poll(() => panel.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null))))
    .toContain('First answer.');
  await extension.killWorker(page);
  await chat.ask('Another secret');
  await chat.shows('Second answer.');
  await expect.poll(() => chat.text()).toContain('First answer.');
  await page.goto(otherSite.url('/tides'));
  await expect.poll(chat.text).toBe('');
  await panel.getByText('Nothing is saved').waitFor();
  await chat.ask('A secret elsewhere');
  await chat.shows('test model speaking');
  await chat.box.fill('An unsent secret');

  await chat.button('End private chat').click();
  await expect.poll(chat.text).toBe('');
  expect(await chat.box.inputValue()).toBe('');
  expect(await extension.stored()).toEqual(before);
  expect(
    await panel.evaluate(async () => JSON.stringify(await chrome.storage.session.get(null))),
  ).not.toContain('secret');
});

test('a widget’s chat is still private on the next page', async ({ page, site, model }) => {
  const chat = chatIn(await openWidget(page, site, model));
  await chat.button('History').click();
  await chat.button('Private chat').click();
  await chat.button('End private chat').waitFor();
  await page.reload();
  await chat.button('End private chat').click();
  await chat.button('End private chat').waitFor({ state: 'detached' });
  await page.reload();
  await chat.box.waitFor();
  expect(await chat.button('End private chat').count()).toBe(0);
});

async function openWidget(page, site, model) {
  site.pages['/host'] =
    `${site.pages['/tides']}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" data-open></script>`;
  await page.goto(site.url('/host'));
  await chatIn(page).box.waitFor();
  return page;
}

test('two widget tabs keep each other’s messages', async ({ page, site, model }) => {
  async function ask(tab, text: string) {
    model.reply(`About ${text}`);
    await chatIn(tab).ask(text);
    await chatIn(tab).shows(`About ${text}`);
    await chatIn(tab).idle();
    // Listing waits for the tab's own writes.
    await historyIn(tab).open();
    await expect.poll(historyIn(tab).titles).toEqual(['one']);
    await historyIn(tab).button('Back').click();
  }
  await ask(await openWidget(page, site, model), 'one');
  await ask(await openWidget(await page.context().newPage(), site, model), 'two');
  await ask(page, 'three');
  await page.reload();
  await expect.poll(chatIn(page).text).toMatch(/About one[\s\S]*About two[\s\S]*About three/);
});

test('an export comes back exactly, and importing it again adds nothing', async ({ page, site, model }) => {
  const history = historyIn(await openWidget(page, site, model));
  const many = Array.from({ length: 260 }, (_, n) =>
    conversation(`c${n}`, { shelf: site.origin, updatedAt: 999 - n }),
  );
  await history.open();
  await history.import('# A chat');
  await history.says('Markdown cannot be imported');
  await history.import(writeArchive([...many, { id: 'broken' }]).join(''));
  await history.says(/260 new.*Skipped: 1\. Invalid conversation 261/);
  await history.button('Show more').click();
  await expect.poll(history.titles).toHaveLength(100);

  const json = await history.download(() => history.manage('Export this site as JSON'));
  expect(JSON.parse(json.text).conversations).toEqual(many);
  await history.import(json.text);
  await history.says('0 new, 0 updated, 260 already here');
  const markdown = await history.download(() => history.act('Chat c0', 'Export as Markdown'));
  expect(markdown).toEqual({ name: 'sidelong-Chat-c0.md', text: expect.stringContaining('Answer c0-a') });
});

test('axe finds nothing in the History view, light or dark', async ({ extension, site, otherSite }) => {
  const { panel, history } = await stockedPanel({ extension, site, otherSite });
  const check = async () => expect(await faultsIn(panel)).toEqual([]);
  await history.act('The Moon', 'Pin');
  await history.act('Tide tables', 'Delete');
  await history.button('Undo').and(panel.locator(':focus')).waitFor();
  await history.manage('Clear this site');
  await history.button('Actions for The Moon').click();
  await check();
  await history.button('Cancel').click();
  await history.search.fill('the');
  await history.says('Found: 2');
  await check();
  await history.entry('Bees').click();
  await panel.getByRole('heading', { name: 'Bees' }).waitFor();
  await check();
  await history.button('Back to the list').click();
  await history.button('Private chat').click();
  await panel.getByText('Nothing is saved').waitFor();
  await check();
});
