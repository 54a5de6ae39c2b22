import { join } from 'node:path';
import { expect } from 'vitest';
import { faultsIn } from '../support/accessibility.ts';
import { bundle } from '../support/bundle.ts';
import { test } from '../support/fixtures.ts';
import { html, open } from '../support/teaching.ts';

const editors = bundle(join(import.meta.dirname, '../apps/editors.tsx'), 'Apps');
const WRONG = 'Teh ferry is late.\nSee teh list.';

const textIn = ({ messages }) =>
  /My text:.*?<untrusted>\n(.*)\n<\/untrusted>/s.exec(messages.at(-1).content)[1];
const correct = (request) => textIn(request).replaceAll('Teh', 'The').replaceAll('teh', 'the');

async function start({ extension, site, model }, body) {
  await extension.chooseModel(model.baseUrl);
  const user = await open(extension, site, html(body));
  return { ...user, choose: (task) => extension.chooseMenuItem(user.page, { menuItemId: `write-${task}` }) };
}

test.for(['React', 'contenteditable', 'ProseMirror', 'Lexical', 'Quill', 'CodeMirror'])(
  '%s takes a fix, whole or of a selection, keeps its formatting, and undoes it in one step',
  async (app, { extension, site, model }) => {
    const { page, chat, choose } = await start({ extension, site, model }, '<div id="root"></div>');
    await page.evaluate(`${await editors};Apps.apps.${app}(document.getElementById('root'));0`);
    const state = () => page.evaluate(() => window.state());
    const field = page.locator('textarea, [contenteditable=true]').first();
    const bold = () => page.locator('strong, b').allInnerTexts();
    await field.click({ position: { x: 10, y: 8 } });
    const boldBefore = await bold();
    model.reply(correct, correct);
    await choose('fix');
    await chat.button('Replace').click();
    await expect.poll(state).toBe('The ferry is late.\nSee the list.');
    expect(await bold()).toEqual(boldBefore);
    await page.keyboard.press('Control+z');
    await expect.poll(state).toBe(WRONG);

    await field.press('Control+Home');
    for (const _ of 'Teh fer') await page.keyboard.press('Shift+ArrowRight');
    await choose('fix');
    await chat.button('Replace').click();
    await expect.poll(state).toBe('The ferry is late.\nSee teh list.');
    expect(textIn(model.requests[1])).toBe('Teh fer');
  },
);

test('what was typed meanwhile is never overwritten', async ({ extension, site, model }) => {
  const { page, panel, chat, choose } = await start(
    { extension, site, model },
    `<textarea>${WRONG}</textarea>`,
  );
  await page.locator('textarea').focus();
  model.reply(correct);
  await choose('fix');
  await expect.poll(() => panel.locator('ins').allInnerTexts()).toEqual(['The', 'the']);
  expect(await faultsIn(panel)).toEqual([]);
  await page.keyboard.type('Hi. ');
  await chat.button('Replace').click();
  await panel.getByText('The text has changed meanwhile').waitFor();
  await page.keyboard.type('!');
  expect(await page.locator('textarea').inputValue()).toBe(`Hi. ${WRONG}!`);
});

test('a reply gets the thread, also from another origin’s frame, and what the model writes stays text', async ({
  extension,
  site,
  otherSite,
  model,
}) => {
  otherSite.pages['/box'] = html('<div contenteditable style="height:5em"></div>');
  const { page, panel, chat } = await start(
    { extension, site, model },
    `<p>Ada: can you come on Friday?</p><iframe src="${otherSite.url('/box')}"></iframe>`,
  );
  const box = page.frameLocator('iframe').locator('div').first();
  await box.click();
  await extension.pressShortcut(page, 'write');
  model.reply('Yes <img src=x>', 'Gladly <b>');
  await panel.getByLabel('Or say what to write').fill('Say yes');
  await panel.keyboard.press('Enter');
  await panel.getByText('Yes <img src=x>').waitFor();
  await chat.button('Draft a reply').click();
  await panel.getByText('Gladly <b>').waitFor();
  await chat.button('Replace').click();
  await expect.poll(() => box.innerText()).toBe('Gladly <b>');
  expect(model.requests.map((request) => JSON.stringify(request).includes('Friday'))).toEqual([false, true]);
  expect(JSON.stringify(await extension.stored())).not.toContain('Gladly');
});

test.for([
  [
    '<p>One <a href="/a">link</a>.</p><p>Two.</p><p>Three.</p>',
    'One link, two, three.',
    /^(?:<p>)?One.<a href="[^"]*a">link<\/a>, two, three\./,
  ],
  [
    '<div><br></div><div class="gmail_quote">Can you come?</div>',
    'Yes.',
    /^<div>Yes\.<\/div><div class="gmail_quote">Can you come\?/,
  ],
  [
    '<div>yes</div><div class="signature">Ada</div>',
    'Gladly.',
    /^<div>Gladly\.<\/div><div class="signature">Ada/,
  ],
  [
    '<ul><li>Buy milk</li><li>Buy eggs</li></ul>',
    'Buy milk and eggs',
    /^(?:<\w+>)+Buy milk and eggs(?:<\/\w+>)+$/,
  ],
  [
    '<p>See <a href="/a">this</a> now.</p>',
    'Please read all.\nThanks',
    /^<p>Please read all\.<\/p><p>Thanks<\/p>$/,
  ],
  ['<p><img alt="shot"></p>', 'See this.', /See this\.<img/],
])(
  'in %s only the user’s own words change, and as shown',
  async ([before, answer, after], { extension, site, model }) => {
    const editor = (inside) =>
      `<iframe srcdoc="<body contenteditable>${inside.replaceAll('"', '&quot;')}"></iframe>`;
    const { page, chat, choose } = await start(
      { extension, site, model },
      editor('Another editor') + editor(before),
    );
    const body = page.frames()[2].locator('body');
    await body.click({ position: { x: 250, y: 5 } });
    model.reply(answer);
    await choose('reply');
    await chat.button('Replace').click();
    await expect.poll(async () => (await body.innerHTML()).replaceAll('&nbsp;', ' ')).toMatch(after);
  },
);

test('a password, a card and a never-read site are refused', async ({ extension, site, model }) => {
  const { page, panel, chat, choose } = await start(
    { extension, site, model },
    '<input type="password" value="hunter2"><input autocomplete="cc-number" value="4242"><input value="Teh">',
  );
  for (const at of [0, 1]) {
    await page.locator('input').nth(at).focus();
    await choose('fix');
    await panel.getByText('Password and card fields are never read.').waitFor();
    await chat.button('Dismiss').click();
  }
  const { settings } = await extension.stored();
  await extension.store({ settings: { ...settings, neverRead: [site.origin] } });
  await page.locator('input').last().focus();
  await choose('fix');
  await panel
    .getByRole('alert')
    .getByText(/never read/i)
    .first()
    .waitFor();
  expect(model.requests).toEqual([]);
});
