import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { publishIndexed } from '../support/indexed-site.ts';

const ofIndex = (site) => site.requests.filter((path) => /\/search\/(?!widget)/.test(path));

test('nothing of the index loads before a question, and with no model the answer names its page', async ({
  page,
  site,
}) => {
  await publishIndexed(site, 'data-open');
  await page.goto(site.url('/docs/tides.html'));
  const chat = chatIn(page);
  await chat.box.waitFor();
  expect(ofIndex(site)).toEqual([]);

  await chat.ask('How far does one second of wagling stand for?');
  await chat.shows('How bees find flowers');
  expect(await chat.log.locator('blockquote').first().innerText()).toContain('roughly one kilometre');
  expect(await chat.log.getByRole('link', { name: 'Source 1' }).first().getAttribute('href')).toContain(
    '/docs/bees.html#:~:text=',
  );

  await chat.ask('Who is the president of Peru?');
  await chat.shows('This site does not seem to answer that.');
  for (const [question, isAnswered] of [
    ['Do you sell a spoon or a moor?', false],
    ['What is a tile?', false],
    ['What are neap tdies?', true],
  ]) {
    await chat.button('New chat').click();
    await expect.poll(() => chat.log.locator('.markdown').count()).toBe(0);
    await chat.ask(question);
    await chat.log.locator('blockquote').first().waitFor();
    expect((await chat.text()).includes('does not seem to answer'), question).toBe(!isAnswered);
  }
  expect((await page.evaluate(() => Sidelong.searchSite('Bay of Fundy')))[0]).toEqual({
    url: site.url('/docs/tides.html'),
    title: 'How tides work',
    text: expect.stringContaining('sixteen metres'),
  });
});

test('a model gets the site’s passages with the question, and can search for more', async ({
  page,
  site,
  model,
}) => {
  await publishIndexed(site, `data-open data-base-url="${model.baseUrl}" data-model="m"`);
  await page.goto(site.url('/docs/tides.html'));
  const chat = chatIn(page);
  model.reply(({ messages }) => {
    const [, n] = /\[(\d+)\] \(How bees[^\n]*\n[^\n]*\n?[^\n]*kilometre/.exec(messages.at(-1).content);
    return `By the length of the dance [${n}].`;
  });
  await chat.ask('How do bees tell how far to fly?');
  await chat.shows('Searched this site.');
  expect(model.requests).toHaveLength(1);
  expect(await chat.log.getByRole('link', { name: /^Source/ }).getAttribute('href')).toContain(
    '/docs/bees.html',
  );

  model.reply({ toolCalls: [{ name: 'search_site', arguments: { query: 'honeybee hive' } }] }, 'They dance.');
  await chat.ask('And where to?');
  await chat.shows('They dance.');
  expect(model.requests.at(-1).messages.at(-1).content).toContain('The angle of the dance');
});

test('with the index gone, the open page still answers, and the search works once it is back', async ({
  page,
  site,
}) => {
  await publishIndexed(site, 'data-open');
  const { '/docs/search/index.json': manifest } = site.pages;
  delete site.pages['/docs/search/index.json'];
  await page.goto(site.url('/docs/tides.html'));
  const chat = chatIn(page);
  await chat.ask('When do neap tides come?');
  await chat.shows('a week later');
  await expect(page.evaluate(() => Sidelong.searchSite('bees'))).rejects.toThrow('HTTP 404');
  site.pages['/docs/search/index.json'] = manifest;
  expect(await page.evaluate(() => Sidelong.searchSite('bees'))).not.toEqual([]);
});
