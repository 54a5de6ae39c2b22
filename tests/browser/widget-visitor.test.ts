import { expect } from 'vitest';
import german from '../../components/strings/languages/de.json';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { startGateway } from '../support/gateway.ts';
import { publishIndexed } from '../support/indexed-site.ts';
import { SAMPLE_PAGES } from '../support/sample-pages.ts';

const PHONE = { width: 360, height: 640 };
const withModel = (model) => `data-base-url="${model.baseUrl}" data-model="model-x"`;
const highlighted = (page) =>
  page.evaluate(() => [...CSS.highlights.values()].flatMap((ranges) => [...ranges].map(String)).join(' '));

async function openChat(page, site, attributes = '', pages = SAMPLE_PAGES) {
  await publishIndexed(site, attributes, pages);
  await page.goto(site.url('/docs/tides.html'));
  const chat = chatIn(page);
  await chat.button('Open chat').click();
  return chat;
}

test('a citation goes to its page in the same tab, and the chat stays through Back and a reload', async ({
  page,
  site,
}) => {
  const chat = await openChat(page, site);
  await chat.ask('How far does one second of waggling stand for?');
  await chat.log.getByRole('link', { name: 'Source 1' }).first().click();
  await page.waitForURL(/bees\.html/);
  await expect.poll(() => highlighted(page)).toContain('roughly one kilometre');
  await chat.shows('one second of waggling stand for');
  expect(page.context().pages()).toHaveLength(1);

  await page.goBack();
  await chat.shows('one second of waggling stand for');
  await page.reload();
  await chat.shows('one second of waggling stand for');
  await chat.button('Close chat').click();
  await page.reload();
  await chat.button('Open chat').waitFor();
  expect(await chat.box.count()).toBe(0);
});

test('on a phone the targets fit a finger, and the chat makes way for a cited passage', async ({
  sharedBrowser,
  site,
}) => {
  const page = await sharedBrowser.newPage({ viewport: PHONE, hasTouch: true });
  const chat = await openChat(page, site);
  await chat.ask('How far does one second of waggling stand for?');
  await chat.button('Helpful').waitFor();
  for (const name of ['Close chat', 'New chat', 'Send', 'Helpful', 'Copy answer']) {
    const { width, height } = await chat.button(name).boundingBox();
    expect(Math.min(width, height), name).toBeGreaterThanOrEqual(44);
  }
  await chat.log.getByRole('link', { name: 'Source 1' }).first().click();
  await page.waitForURL(/bees\.html/);
  await expect.poll(() => highlighted(page)).toContain('roughly one kilometre');
  await chat.button('Open chat').click();
  await chat.shows('one second of waggling stand for');
  await page.close();
});

test('an answer in progress is finished on the next page, from what it had read', async ({
  page,
  site,
  model,
}) => {
  const chat = await openChat(page, site, withModel(model));
  const { hold, release } = gate();
  model.reply({ text: 'Half an answer', hold }, 'The whole answer.');
  await chat.ask('What are neap tides?');
  await expect.poll(() => model.requests).toHaveLength(1);
  await page.goto(site.url('/docs/bees.html'));
  await chat.shows('The whole answer.');
  release();
  expect(JSON.stringify(model.requests[1].messages)).toContain('a week later');
  expect((await chat.text()).match(/What are neap tides/g)).toHaveLength(1);
});

test('Show me points at each control in turn, and the visitor does the work', async ({
  page,
  site,
  model,
}) => {
  const form = `<title>Account</title><main><h1>Account</h1><p>Here you can change what others see of you.</p>
    <button onclick="box.hidden = false">Edit profile</button>
    <div id="box" hidden><label>Nickname <input></label></div></main>`;
  const chat = await openChat(page, site, withModel(model), { '/tides': form });
  model.reply(({ messages }) => {
    const [, ref] = /\[(\w+)\] button \\"Edit profile/.exec(JSON.stringify(messages));
    const steps = [
      { ref, text: 'Press this' },
      { ref: 'Nickname', text: 'Type the name' },
    ];
    return { toolCalls: [{ name: 'show_me', arguments: { steps } }] };
  }, 'That was all.');
  await chat.ask('How do I change my nickname?');
  const ring = page.locator('[data-sidelong=show-me] .ring');
  const isRinged = async (control) => {
    const [a, b] = [await ring.boundingBox(), await control.boundingBox()];
    return Math.hypot(a.x + a.width / 2 - b.x - b.width / 2, a.y - b.y) < 10;
  };
  await page.getByText('Step 1 of 2').waitFor();
  expect(await isRinged(chat.button('Edit profile'))).toBe(true);
  expect(await page.locator('#box').isHidden()).toBe(true);

  await chat.button('Edit profile').click();
  await page.getByText('Step 2 of 2').waitFor();
  expect(await isRinged(page.getByLabel('Nickname'))).toBe(true);
  await page.getByLabel('Nickname').pressSequentially('Ada');
  await page.keyboard.press('Tab');
  await chat.shows('That was all.');
  expect(await ring.count()).toBe(0);
  expect(model.requests).toHaveLength(2);
});

test('what the site cannot answer offers the contact, and reaches the owner with the ratings', async ({
  page,
  site,
  model,
}) => {
  const entries = [];
  const gateway = await startGateway({
    upstream: model.baseUrl,
    origins: [site.origin],
    models: ['m'],
    proofOfWork: 4,
    feedback: (entry) => void entries.push(entry),
  });
  const chat = await openChat(
    page,
    site,
    `data-base-url="${gateway.origin}/v1" data-model="m" data-contact="help@shop.example"`,
  );
  await page.evaluate(() => {
    window.heard = [];
    for (const type of ['rating', 'unanswered'])
      addEventListener(`sidelong-${type}`, ({ detail }) => heard.push(detail));
  });
  model.reply('This site does not say. [0]');
  const question = 'Do you ship to Peru & Chile? I am ada@home.example';
  await chat.ask(question);
  const link = new URL(await chat.log.getByRole('link', { name: 'Contact us' }).getAttribute('href'));
  expect(link.pathname).toBe('help@shop.example');
  expect(link.searchParams.get('body')).toContain(question);
  expect(await chat.text()).not.toContain('[0]');

  await chat.button('Not helpful').click();
  const both = { question, answer: 'This site does not say.' };
  await expect
    .poll(() => page.evaluate(() => heard))
    .toEqual([
      { type: 'unanswered', ...both },
      { type: 'rating', rating: 'down', ...both },
    ]);
  await expect.poll(() => entries.map(({ verdict }) => verdict).sort()).toEqual(['down', 'unanswered']);
  expect(entries[0]).toMatchObject({
    page: '/docs/tides.html',
    question: 'Do you ship to Peru & Chile? I am …',
  });
});

test('with the owner’s model, the visitor sees nothing that is meant for the owner', async ({
  page,
  site,
  model,
}) => {
  const chat = await openChat(page, site, withModel(model));
  model.reply({ toolCalls: [{ name: 'read_active_tab', arguments: {} }] }, 'The Moon.');
  await chat.ask('What makes tides?');
  await chat.shows('The Moon.');
  await chat.idle();
  model.reply({ status: 401, text: 'Incorrect API key provided' });
  await chat.ask('And waves?');
  await chat.shows('The assistant is not available right now.');
  const dialog = page.getByRole('dialog', { name: 'Chat' });
  const onScreen = await dialog.ariaSnapshot();
  await chat.button('Settings').click();
  await dialog.getByText('Theme').waitFor();
  expect(onScreen + (await dialog.ariaSnapshot())).not.toMatch(
    /model|context used|untrusted|fork|never read|session log|\bkey\b|credit/i,
  );
});

test('the interface follows the page’s language, errors included, and loads only that one', async ({
  page,
  site,
  model,
}) => {
  site.pages['/de'] =
    `<html lang="de-AT"><title>Ebbe</title><p>Die Ebbe folgt der Flut.</p><script src="/widget/sidelong.js" ${withModel(model)}></script>`;
  await page.goto(site.url('/de'));
  const chat = chatIn(page);
  await chat.button('Chat').click();
  model.reply({ status: 401, text: 'No' });
  await page.getByRole('textbox', { name: german.message }).fill('Was ist Ebbe?');
  await chat.button(german.send).click();
  await page.getByText(german.visitorUnavailable).first().waitFor();
  expect(site.requests.filter((path) => /\/(de|es|fr|pt|ja|zh|ar)-/.test(path))).toHaveLength(1);

  await page.evaluate(() => document.documentElement.setAttribute('lang', 'en'));
  await chat.shows('The assistant is not available');
});

test('the chat works above a modal dialog, and the launcher clears a bottom bar', async ({ page, site }) => {
  site.pages['/host'] =
    `${site.pages['/tides']}<dialog style="transform: scale(1)"><button>Pay</button></dialog>
    <nav style="position: fixed; inset: auto 0 0; height: 70px">Home</nav><script src="/widget/sidelong.js"></script>`;
  await page.setViewportSize(PHONE);
  await page.goto(site.url('/host'));
  const chat = chatIn(page);
  const gap = async () => {
    const { y, height } = await chat.button('Open chat').boundingBox();
    return PHONE.height - y - height;
  };
  await expect.poll(gap).toBe(86);
  await page.evaluate(() => Sidelong.widget.update({ offset: 120 }));
  await expect.poll(gap).toBe(136);

  await page.evaluate(() => document.querySelector('dialog').showModal());
  await chat.button('Open chat').click();
  await chat.ask('Pay what?');
  await chat.shows('Pay what?');
  await chat.box.press('Escape');
  expect(await page.locator('dialog:modal').count()).toBe(1);
  await page.evaluate(() => document.querySelector('dialog').remove());
  await chat.button('Open chat').click();
  await chat.shows('Pay what?');
});
