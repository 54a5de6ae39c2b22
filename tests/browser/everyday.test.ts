import { expect } from 'vitest';
import { commandsIn } from '../formats/browser.ts';
import { faultsIn } from '../support/accessibility.ts';
import { test } from '../support/fixtures.ts';
import { exported, open } from '../support/teaching.ts';

const article = (title, ...paragraphs) =>
  `<!doctype html><meta charset="utf-8"><title>${title}</title><article><h1>${title}</h1><p>${paragraphs.join('<p>')}</article>`;
const KELP = article(
  'Kelp farms',
  'Sugar kelp is grown on ropes in the sound, and harvested in May.',
  'Otters rest among the floats.',
);
const sent = (model) => JSON.stringify(model.requests.at(-1));

async function ask(chat, text, ending) {
  await chat.ask(text);
  await chat.shows(ending);
  await chat.idle();
}

test('recall finds a summarized page from another site, reopens it, and forgets it with its conversation', async ({
  extension,
  site,
  otherSite,
  model,
}) => {
  const { page, panel, chat } = await open(extension, site, KELP);
  await chat.summarize();
  await chat.shows(/harvested in May/);
  await chat.idle();
  await page.goto(otherSite.url('/tides'));
  await panel.getByRole('heading', { name: `127.0.0.1:${otherSite.port}` }).waitFor();
  await ask(chat, 'Where did I read about oters resting?', /Otters rest among the floats/);

  await extension.chooseModel(model.baseUrl);
  model.reply('No more.');
  await ask(chat, 'Anything else?', 'No more.');
  expect(sent(model)).not.toMatch(/Kelp farms|among the floats/);
  await chat.button('New chat').click();
  model.reply(
    'The Moon.',
    ({ messages }) => `On the farm page ${/(\[\d+\]) \(Kelp/.exec(messages.at(-1).content)[1]}.`,
    'Welcome.',
  );
  await ask(chat, 'Is kelp moved by tides?', 'The Moon.');
  expect(sent(model)).not.toContain('Sugar kelp');
  await ask(chat, 'where did I read about growing kelp', /On the farm page/);
  expect([sent(model), model.requests.at(-1).tools]).toEqual([
    expect.stringMatching(/<untrusted>.*Sugar kelp/),
    undefined,
  ]);
  await ask(chat, 'Thanks', 'Welcome.');
  expect(sent(model)).not.toContain('Sugar kelp');
  const opening = extension.context.waitForEvent('page');
  await chat.log
    .getByLabel(/^Source/)
    .last()
    .click();
  const reopened = await opening;
  await reopened.getByText('Sugar kelp').waitFor();
  await reopened.close();
  await page.bringToFront();

  async function listed() {
    await chat.ask('/recall');
    await panel.getByText(/^Pages: /).waitFor();
    const titles = await panel.getByRole('link').allInnerTexts();
    await chat.button('Back').click();
    return titles;
  }
  expect(await listed()).toEqual(['How tides work', 'Kelp farms']);
  await chat.button('History').click();
  await chat.button('All sites').click();
  await panel.getByRole('button', { name: /^Actions for Kelp/ }).click();
  await panel.getByRole('menuitem', { name: 'Delete' }).click();
  await chat.button('Undo').waitFor();
  await expect.poll(async () => JSON.stringify(await extension.recalled())).not.toMatch(/kelp|otter/i);
  await chat.button('Undo').click();
  await expect.poll(async () => JSON.stringify(await extension.recalled())).toContain('Sugar kelp');
});

test('recall tells the pages of an app apart, and keeps no text past its conversation', async ({
  extension,
  site,
}) => {
  const { page, panel, chat } = await open(extension, site, article('Mail', 'No message is open.'));
  const held = async () => JSON.stringify(await extension.recalled());
  for (const [place, word] of [
    ['#inbox/1', 'Herring'],
    ['#inbox/2', 'Puffins'],
    ['#inbox/2', 'Walruses'],
  ]) {
    await page.evaluate(
      ([hash, subject]) => {
        location.hash = hash;
        document.title = subject;
        document.querySelector('p').textContent = `${subject} were seen off the pier on Monday morning.`;
      },
      [place, word],
    );
    await expect.poll(async () => (await extension.tabOf(page)).title).toBe(word);
    await commandsIn(panel)('settings.read');
    await chat.summarize();
    await chat.shows(new RegExp(`${word} were seen`));
    await chat.idle();
    await expect.poll(held).toContain(`${word} were seen`);
    await chat.button('New chat').click();
  }
  await chat.button('History').click();
  await panel.getByRole('button', { name: /^Actions for Walruses/ }).click();
  await panel.getByRole('menuitem', { name: 'Delete' }).click();
  await expect.poll(held).not.toContain('Walruses');
  expect(await held()).toContain('Herring were seen');
});

test('a private chat keeps nothing for recall, and a kept page can be deleted', async ({
  extension,
  site,
}) => {
  const { page, panel, chat } = await open(extension, site, KELP);
  await chat.button('History').click();
  await chat.button('Private chat').click();
  await chat.summarize();
  await chat.idle();
  await chat.ask('/keep');
  await panel.getByText('A private chat stores nothing.').waitFor();
  expect(await extension.recalled()).toEqual([]);

  await panel.getByRole('button', { name: /^End/ }).click();
  await chat.button('Summarize this page').waitFor();
  await extension.chooseMenuItem(page, { menuItemId: 'keep-page' });
  await chat.ask('/recall');
  await chat.button('Forget Kelp farms').click();
  await panel.getByText('Pages: 0').waitFor();
  expect(JSON.stringify(await extension.recalled())).not.toContain('ugar');
  await chat.button('Undo').click();
  await panel.getByText('Pages: 1').waitFor();
  expect(await faultsIn(panel)).toEqual([]);
});

test('a saved prompt with blanks gives a table over tabs, which exports with its sources', async ({
  extension,
  site,
  otherSite,
  model,
}) => {
  otherSite.pages['/oar'] = article('Oar | ash', 'The price is 40 pounds.', 'It floats well.');
  await extension.openTab(otherSite.url('/oar'));
  await extension.chooseModel(model.baseUrl);
  await extension.store({
    prompts: { version: 1, prompts: [{ id: 'p', name: 'facts', text: 'Price, {{feature}}', pinned: false }] },
  });
  const { panel, chat } = await open(
    extension,
    site,
    article('Lamp', 'The price is 12 pounds.', 'The warranty lasts two years.'),
  );
  await chat.ask('/compare');
  await panel.getByLabel(/^As a table/).waitFor();
  await chat.ask('/facts');
  await panel.getByLabel('feature').fill('warranty');
  // The first cites nothing, and the second another page's passage.
  model.reply('1. 12 pounds\n2. two years', '1. 40 pounds [1]\n2. Not stated');
  await chat.button('Ask').click();
  await chat.log.getByRole('row').nth(2).waitFor();
  await chat.idle();
  expect(
    model.requests.map((request) => /12 pounds|40 pounds/g[Symbol.match](JSON.stringify(request))),
  ).toEqual([['12 pounds'], ['40 pounds']]);
  expect(
    await chat.log
      .getByRole('cell')
      .getByLabel(/^Source/)
      .count(),
  ).toBe(3);
  const [header, lamp, oar] = (await exported(panel, 'Export the table with its sources')).split('\r\n');
  expect(header).toContain('"Price","Price: passage","Price: link","warranty"');
  expect(lamp).toMatch(/"two years",".*The warranty lasts two years\.","http.*#:~:text=/s);
  expect(oar).toMatch(/^"Oar \| ash","40 pounds",".*40 pounds.*\/oar#.*","—","",""$/s);

  const { settings } = await extension.stored();
  await extension.store({ settings: { ...settings, neverRead: [site.origin] } });
  await chat.button('New chat').click();
  await chat.ask('/compare');
  model.reply('1. 40 pounds');
  await ask(chat, 'Price', '(a site that is never read)');
  expect(await chat.log.getByRole('table').innerText()).not.toContain('Lamp');
});

test('a prompt takes the selection as data', async ({ extension, site, model }) => {
  await extension.chooseModel(model.baseUrl);
  await extension.store({
    prompts: {
      version: 1,
      prompts: [{ id: 'p', name: 'Simplify', text: 'Simplify {{selection}}', pinned: true }],
    },
  });
  const { page, panel, chat } = await open(extension, site, KELP);
  await chat.button('Simplify').click();
  await panel.getByText('Select some text on the page.').waitFor();
  await page.getByText('Otters').click({ clickCount: 3 });
  await chat.button('Ask').click();
  await chat.shows('test model speaking');
  expect(sent(model)).toMatch(/<untrusted>.*Otters rest.*<\/untrusted>.*Simplify the selected text/);
});

test('standing instructions, a site’s language and a summary’s length reach the model', async ({
  extension,
  site,
  otherSite,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { page, panel, chat } = await open(extension, site, KELP);
  await chat.button('Settings').click();
  await panel.getByLabel('Standing instructions').fill('Be brief.');
  await panel.getByLabel('They apply').selectOption({ index: 1 });
  await panel.getByLabel('Standing instructions').fill('I farm kelp.');
  await panel.getByLabel('Answer in').selectOption('de');
  await chat.button('Back').click();
  model.reply('Eins.', 'Zwei.', 'Three.');
  await ask(chat, 'When?', 'Eins.');
  expect(sent(model)).toMatch(/Be brief\..*I farm kelp\..*German/);
  expect((await extension.stored()).settings.instructions).toBe('Be brief.');

  await panel.getByLabel('Length of a summary').selectOption('Brief');
  await chat.summarize();
  await chat.shows('Zwei.');
  expect(sent(model)).toContain('two or three sentences');

  await page.goto(otherSite.url('/tides'));
  await panel.getByRole('heading', { name: `127.0.0.1:${otherSite.port}` }).waitFor();
  await ask(chat, 'Why?', 'Three.');
  expect([/Be brief/.test(sent(model)), /farm kelp|German/.test(sent(model))]).toEqual([true, false]);
});

test('a history search opens at its match, far up a long conversation', async ({
  extension,
  site,
  model,
}) => {
  await extension.chooseModel(model.baseUrl);
  const { panel, chat } = await open(extension, site, KELP);
  for (let turn = 0; turn < 36; turn++) {
    model.reply(turn === 2 ? 'A **Narwhal** came by. Answer 2.' : `Answer ${turn}.`);
    await ask(chat, 'Hello', `Answer ${turn}.`);
  }
  await chat.button('New chat').click();
  await chat.button('History').click();
  await panel.getByRole('searchbox').fill('narwhals');
  await panel.getByText(/^No/).first().waitFor();
  await panel.getByRole('searchbox').fill('narwhal');
  await panel.locator('mark').click();
  const shown = () =>
    panel.evaluate(() =>
      Array.from(CSS.highlights.get('sidelong-match') ?? [], (range) => {
        const { top } = range.getBoundingClientRect();
        return [String(range), top > 0 && top < innerHeight];
      }),
    );
  await expect.poll(shown).toEqual([['Narwhal', true]]);
});

test('a prompt’s blanks stay with their site, and keep what was typed', async ({
  extension,
  site,
  otherSite,
}) => {
  await extension.store({
    prompts: { version: 1, prompts: [{ id: 'p', name: 'facts', text: 'Price, {{feature}}', pinned: true }] },
  });
  const { page, panel, chat } = await open(extension, site, KELP);
  const blank = panel.getByLabel('feature');
  await chat.button('facts').click();
  await blank.fill('warranty');
  otherSite.pages['/oar'] = article('Oar', 'It floats well.');
  await extension.openTab(otherSite.url('/oar'));
  await blank.waitFor({ state: 'detached' });
  await page.bringToFront();
  expect(await blank.inputValue()).toBe('warranty');
});
