import { expect } from 'vitest';
import { chatIn, gate } from '../../support/chat.ts';
import { publishIndexed } from '../../support/indexed-site.ts';
import { exportHistory, readDatabases } from '../browser.ts';
import { SHOP, serveShop } from '../sites.ts';

/** A visitor's finished, rated and unfinished answers, draft, prompt and settings. */
export async function visitWidget(page, site, model) {
  await serveShop(
    page,
    site,
    `data-base-url="${model.baseUrl}" data-model="some-model" data-site-index="/docs/search"`,
  );
  await publishIndexed(site);
  await page.goto(SHOP);
  const chat = chatIn(page);
  const stored = async () => JSON.stringify(await readDatabases(page));

  async function beginAnswer(text: string) {
    model.reply({ text, hold: gate().hold });
    await chat.ask('Go on');
    await expect.poll(stored).toContain(text);
  }

  model.reply('The Moon pulls the sea [1].');
  await chat.summarize();
  await chat.shows('The Moon pulls the sea');
  await chat.idle();
  await chat.button('Helpful').click();
  model.reply('The site does not say. [0]');
  await chat.ask('How long do bees live?');
  await chat.shows('The site does not say.');
  await chat.idle();
  await chat.button('Not helpful').last().click();

  await chat.button('New chat').click();
  await beginAnswer('Still being written');
  await chat.button('History').click();
  await page
    .getByRole('button', { name: /^How tides work/ })
    .first()
    .click();
  await chat.box.fill('A visitor’s draft');
  await chat.button('Settings').click();
  await page.getByLabel('Theme').selectOption('dark');
  await chat.button('Back').click();
  await chat.button('History').click();
  return { history: await exportHistory(page), databases: await readDatabases(page) };
}
