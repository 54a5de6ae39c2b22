import { randomBytes } from 'node:crypto';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startSite } from '../servers/site-server.ts';
import { bundle } from '../support/bundle.ts';
import { launchChromium } from '../support/chromium.ts';
import { conversation, question, SITE } from '../support/history.ts';

const sandboxed = { body: '', headers: { 'content-security-policy': 'sandbox allow-scripts' } };
const site = await startSite({ '/': '', '/sandboxed': sandboxed });
/** Plain HTTP and not localhost, so there are no Web Locks. */
const origin = `http://shop.test:${site.port}`;
let browser: Awaited<ReturnType<typeof launchChromium>>;
let script: string;

beforeAll(async () => {
  browser = await launchChromium();
  script = await bundle(join(import.meta.dirname, '../support/history-in-page.ts'), 'storage');
});
afterAll(() => Promise.all([browser.close(), site.close()]));

async function openTab(context, path = '/') {
  const page = await context.newPage();
  await page.goto(origin + path);
  await page.evaluate(`${script}
    globalThis.notices = [];
    globalThis.shelves = storage.createShelves(storage.createIndexedDbStore('test'), {
      inUse: () => [],
      notify: ({ code }) => notices.push(code),
    });
    undefined`);
  return page;
}

const save = (page, chat) => page.evaluate((chat) => shelves.save(chat, chat.messages), chat);
const load = (page, id) => page.evaluate(([shelf, id]) => shelves.load(shelf, id), [SITE, id]);

test('two tabs racing on one conversation lose nothing, with no Web Locks', async () => {
  const context = await browser.newContext();
  const tabs = [await openTab(context), await openTab(context)];
  expect(await tabs[0].evaluate(() => 'locks' in navigator)).toBe(false);
  await save(tabs[0], conversation('c', { messages: [] }));

  const asked = tabs.map((_, tab) => Array.from({ length: 40 }, (_, n) => question(`t${tab}-${n}`)));
  await Promise.all(
    tabs.map((page, tab) =>
      page.evaluate(
        async ([shelf, questions]) => {
          let chat = await shelves.load(shelf, 'c');
          for (const message of questions) {
            chat = { ...chat, messages: [...chat.messages, message] };
            await shelves.save(chat, [message]);
          }
        },
        [SITE, asked[tab]],
      ),
    ),
  );
  const { messages } = await load(await openTab(context), 'c');
  expect(messages).toHaveLength(80);
  expect(messages).toEqual(expect.arrayContaining(asked.flat()));
});

test('at the browser’s own quota nothing is lost, and deleting makes room', async () => {
  const context = await browser.newContext();
  const devtools = await context.newCDPSession(await context.newPage());
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1_500_000 });
  const page = await openTab(context);

  // Random, because the browser compresses what it stores.
  const bulky = (n: number) =>
    conversation(`c${n}`, {
      updatedAt: n,
      messages: [question('q', randomBytes(150_000).toString('base64'))],
    });
  const fits = (n: number) =>
    save(page, bulky(n)).then(
      () => true,
      () => false,
    );
  let count = 0;
  while (count < 12 && (await fits(count))) count++;
  expect(count).toBeLessThan(12);
  for (let n = 0; n < count; n++) expect((await load(page, `c${n}`))?.messages).toHaveLength(1);

  for (const id of ['c0', 'c1'])
    await page.evaluate(async (gone) => void (await (await shelves.library()).remove(gone)), id);
  await expect.poll(() => fits(count)).toBe(true);
});

test('where IndexedDB is refused, history lasts as long as the page', async () => {
  const page = await openTab(await browser.newContext(), '/sandboxed');
  await expect(page.evaluate(() => indexedDB.open('any'))).rejects.toThrow('SecurityError');
  await save(page, conversation('c'));
  expect(await load(page, 'c')).toEqual(conversation('c'));
});
