import { expect } from 'vitest';
import { startModelServer } from '../servers/model-server.ts';
import { faultsIn } from '../support/accessibility.ts';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { longConversation } from '../support/long-conversation.ts';

import { storeWidgetSettings } from '../support/widget-settings.ts';

/** With a model of the visitor's own, since a site's model leaves out forks and the meter. */
async function openWidget(page, site, model) {
  await page.setViewportSize({ width: 320, height: 640 });
  site.pages['/host'] = `${site.pages['/tides']}<script src="/widget/sidelong.js" data-open></script>`;
  await page.goto(site.url('/host'));
  const chat = chatIn(page);
  await chat.box.waitFor();
  await storeWidgetSettings(page, {
    version: 1,
    model: { provider: 'custom', baseUrl: model.baseUrl, id: 'm' },
  });
  await page.reload();
  await chat.box.waitFor();
  return chat;
}

const scroller = (view) => view.locator('.screen-body:has([role=log])');
const gapToEnd = (view) =>
  scroller(view).evaluate((el) => Math.round(el.scrollHeight - el.scrollTop - el.clientHeight));
const paragraphs = (name) => Array.from({ length: 40 }, (_, n) => `${name} ${n}.\n\n`).join('');

test('the view follows an answer until the user scrolls up, then offers a jump', async ({
  page,
  site,
  model,
}) => {
  const chat = await openWidget(page, site, model);
  const { hold, release } = gate();
  model.reply({ text: paragraphs('Early'), hold, rest: paragraphs('Late') });
  await chat.ask('Go on');
  await chat.shows('Early 39.');
  await expect.poll(() => gapToEnd(page)).toBe(0);

  await page.mouse.move(160, 300);
  await page.mouse.wheel(0, -200);
  await chat.button('Jump to the end').waitFor();
  await expect.poll(() => gapToEnd(page)).toBe(200);
  const top = () => scroller(page).evaluate((element) => element.scrollTop);
  const before = await top();
  release();
  await chat.idle();
  expect(await faultsIn(page)).toEqual([]);
  expect(await top()).toBe(before);

  await chat.button('Jump to the end').click();
  await expect.poll(() => gapToEnd(page)).toBe(0);
  await chat.button('Jump to the end').waitFor({ state: 'detached' });
});

test('Enter does not send during composition, nor just after it in Safari', async ({ page, site, model }) => {
  const chat = await openWidget(page, site, model);
  await chat.box.fill('にほん');
  await chat.box.dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await chat.box.dispatchEvent('keydown', { key: 'Enter', keyCode: 229 });
  await expect.poll(() => chat.box.inputValue()).toBe('にほん');
  await chat.box.dispatchEvent('keydown', { key: 'Enter', keyCode: 13 });
  await chat.shows('にほん');
});

for (const native of [true, false]) {
  test(`a screen reader hears an answer once, ${native ? 'by ariaNotify' : 'by a live region'}`, async ({
    page,
    site,
    model,
  }) => {
    await page.addInitScript((notifies) => {
      globalThis.heard = [];
      Element.prototype.ariaNotify = notifies ? (text) => heard.push(text) : undefined;
    }, native);
    const chat = await openWidget(page, site, model);
    const heard = async () =>
      native
        ? page.evaluate('heard')
        : (await page.locator('[aria-live=polite]').allTextContents()).filter(Boolean);
    const { hold, release } = gate();
    model.reply({ reasoning: 'Hmm', text: 'High **tide**', hold, rest: ' is at noon.' });
    await chat.ask('When?');
    await chat.shows('High tide');
    await expect.poll(() => chat.log.getAttribute('aria-live')).toBe('off');
    expect(await heard()).toEqual([]);
    release();
    await expect.poll(heard).toEqual(['High tide is at noon.']);
  });
}

test('reasoning folds, an answer is read by a local voice, and turns are edited and forked', async ({
  page,
  site,
  model,
}) => {
  // A machine without audio has no voices, so the speech engine is a stand-in.
  await page.addInitScript(() => {
    globalThis.spoken = [];
    Object.defineProperty(SpeechSynthesisUtterance.prototype, 'voice', { writable: true });
    speechSynthesis.getVoices = () => [
      { name: 'remote', lang: 'en-US', localService: false, default: true },
      { name: 'local', lang: 'en-GB', localService: true },
    ];
    speechSynthesis.speak = (utterance) => {
      spoken.push(`${utterance.voice.name}: ${utterance.text.trim()}`);
      utterance.onend();
    };
  });
  const chat = await openWidget(page, site, model);
  model.reply(
    { reasoning: 'Let me think.', text: 'The **Moon** pulls. So does the Sun.' },
    'Twice.',
    'Often.',
  );
  await chat.ask('Why?');
  await chat.button('Read aloud').click();
  await expect
    .poll(() => page.evaluate('spoken'))
    .toEqual(['local: The Moon pulls.', 'local: So does the Sun.']);
  expect(await chat.text()).not.toContain('Let me think.');
  await chat.log.getByText('Reasoning').click();
  await chat.shows('Let me think.');

  await chat.ask('How ofen?');
  await chat.shows('Twice.');
  await chat.idle();
  await chat.button('Edit').last().click();
  const editor = page.getByRole('textbox', { name: 'Edit your question' });
  await editor.fill('How often?');
  expect(await faultsIn(page)).toEqual([]);
  await editor.press('Enter');
  await chat.shows('Often.');
  expect(await chat.text()).not.toMatch(/ofen|Twice/);

  await chat.idle();
  await chat.button('Fork from here').nth(2).click();
  await expect.poll(() => chat.box.inputValue()).toBe('How often?');
  await expect.poll(() => chat.text()).toContain('So does the Sun.');
  expect(await chat.text()).not.toContain('Often.');
});

test('files are pasted, dropped or refused, and a model without vision says so first', async ({
  page,
  site,
  onTestFinished,
}) => {
  const facts = {
    id: 'm',
    context_length: 10_000,
    architecture: { input_modalities: ['text'] },
    pricing: { prompt: '0.0001', completion: '0.0001' },
  };
  const model = await startModelServer({ models: [facts] });
  onTestFinished(model.close);
  const chat = await openWidget(page, site, model);
  await chat.box.evaluate(async (box) => {
    const canvas = new OffscreenCanvas(3136, 200);
    canvas.getContext('2d').fillRect(0, 0, 1600, 200);
    const clipboardData = new DataTransfer();
    clipboardData.items.add(new File([await canvas.convertToBlob()], 'chart.png', { type: 'image/png' }));
    box.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  });
  await page.getByText('m cannot see images').waitFor();
  await page.locator('.greeting').evaluate((target) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['port,height\nCalais,7'], 'tides.csv'));
    dataTransfer.items.add(new File([new Uint8Array(9)], 'tool.exe'));
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await page.getByText('tool.exe is neither text nor an image.').waitFor();
  expect(await faultsIn(page)).toEqual([]);

  await chat.button('Remove chart.png').click();
  await page.getByText('m cannot see images').waitFor({ state: 'detached' });
  await chat.button('Send').click();
  await chat.shows('tides.csv');
  await chat.shows(/^\d+% · \$0\.\d+$/);
  expect(model.requests[0].messages.at(-1).content).toMatch(/tides\.csv[\s\S]*Calais,7/);
});

test('text of 1 MB and an image of 30 MB are attached, and a byte more is refused by name', async ({
  page,
  site,
  model,
}) => {
  const chat = await openWidget(page, site, model);
  await page.locator('.greeting').evaluate(async (target) => {
    const canvas = new OffscreenCanvas(8, 8);
    canvas.getContext('2d');
    const picture = await canvas.convertToBlob();
    const dataTransfer = new DataTransfer();
    for (const [name, extra] of Object.entries({ at: 0, past: 1 })) {
      dataTransfer.items.add(new File(['a'.repeat(1_000_000 + extra)], `${name}.txt`));
      const padding = new Uint8Array(30_000_000 + extra - picture.size);
      dataTransfer.items.add(new File([picture, padding], `${name}.png`, { type: 'image/png' }));
    }
    target.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true }));
  });
  await page.getByText(/past\.txt is larger .* 1 MB.* past\.png is larger .* 30 MB/).waitFor();
  await expect.poll(() => page.locator('.draft-chip').allInnerTexts()).toEqual(['at.txt', 'at.png']);
  await expect.poll(() => chat.button('Send').isEnabled()).toBe(true);
});

test('a large image reaches the model scaled down', async ({ page, site, model }) => {
  const chat = await openWidget(page, site, model);
  await page.setViewportSize({ width: 3136, height: 640 });
  const buffer = await page.screenshot();
  await page.locator('.composer input').setInputFiles({ name: 'wide.png', mimeType: 'image/png', buffer });
  await chat.button('Remove wide.png').waitFor();
  await chat.ask('What is this?');
  await chat.shows('test model speaking');
  const { url } = model.requests[0].messages.at(-1).content.find((part) => part.image_url).image_url;
  const size = await page.evaluate(async (src) => {
    const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
    return [width, height];
  }, url);
  expect(size).toEqual([1568, 320]);
});

test('a prompt is saved from the / menu, used from it, and pinned as a starter', async ({
  page,
  site,
  model,
}) => {
  await page.emulateMedia({ colorScheme: 'dark' });
  const chat = await openWidget(page, site, model);
  await chat.box.fill('/');
  await page.getByRole('option', { name: '/prompts' }).hover();
  await page.getByRole('option', { name: '/prompts', selected: true }).waitFor();
  await chat.box.fill('/prom');
  await page.getByRole('option', { name: '/prompts' }).click();
  await chat.button('Add a prompt').click();
  await page.getByLabel('Name').fill('Simplify');
  await page.getByRole('textbox', { name: 'Prompt' }).fill('Explain this page to a child.');
  await page.getByLabel('Pin as a starter').check();
  expect(await faultsIn(page)).toEqual([]);
  await chat.button('Save prompt').click();
  await chat.button('Edit Simplify').waitFor();
  await chat.button('Back').click();

  await chat.box.fill('/');
  await page.getByRole('option', { name: '/Simplify' }).waitFor();
  expect(await faultsIn(page)).toEqual([]);
  // After /summarize and /model.
  await chat.box.press('ArrowDown');
  await chat.box.press('ArrowDown');
  await chat.box.press('Enter');
  await expect.poll(() => chat.box.inputValue()).toBe('Explain this page to a child.');
  await chat.button('Simplify').click();
  await chat.shows('Explain this page to a child.');

  // The space has closed the menu.
  await chat.ask('/new ');
  await chat.button('Simplify').waitFor();
  await chat.ask('/usr/bin is what?');
  await chat.shows('/usr/bin is what?');
});

test('a 2,000-message conversation opens at its end, loads upwards in place, and is compacted', async ({
  extension,
  model,
  site,
}) => {
  await extension.chooseModel(model.baseUrl, { contextTokens: 8000 });
  await extension.store(await longConversation(site.url('/tides'), 2000));
  const panel = await extension.openPanel(await extension.openTab(site.url('/tides')));
  const chat = chatIn(panel);
  await chat.shows('Answer 1999');
  await expect.poll(() => gapToEnd(panel)).toBe(0);
  await expect.poll(() => panel.locator('.message').count()).toBe(60);

  const oldest = chat.log.getByText('Question 1940?');
  const place = await oldest.evaluate((element) => {
    element.closest('.screen-body').scrollTop = 0;
    return element.getBoundingClientRect().top;
  });
  await chat.log.getByText('Question 1938?').waitFor();
  await expect.poll(async () => Math.abs((await oldest.boundingBox()).y - place)).toBeLessThan(2);
  await expect.poll(() => panel.locator('.message').count()).toBe(80);

  model.reply('We spoke of tides.', 'Still here.');
  await chat.ask('And now?');
  await chat.shows('Still here.');
  await expect.poll(() => gapToEnd(panel)).toBe(0);
  await chat.log.getByText('Compacted to fit the model').click();
  await chat.shows('We spoke of tides.');
  expect(await faultsIn(panel)).toEqual([]);
});

test('a draft and its files survive closing and stay with its site, and a queue survives a killed worker', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  await extension.chooseModel(model.baseUrl);
  const tab = await extension.openTab(site.url('/tides'));
  let panel = await extension.openPanel(tab);
  await panel
    .locator('input[type=file]')
    .setInputFiles({ name: 'notes.txt', mimeType: 'text/plain', buffer: Buffer.from('Low water') });
  await chatIn(panel).button('Remove notes.txt').waitFor();
  await chatIn(panel).box.pressSequentially('Half a thought');
  await extension.closePanel(panel);
  panel = await extension.openPanel(tab);
  const chat = chatIn(panel);
  await expect.poll(() => chat.box.inputValue()).toBe('Half a thought');
  await tab.goto(otherSite.url('/tides'));
  await expect.poll(() => chat.box.inputValue()).toBe('');
  await tab.goto(site.url('/tides'));
  await expect.poll(() => chat.box.inputValue()).toBe('Half a thought');

  model.reply({ text: 'Partly', hold: gate().hold });
  await chat.button('Remove notes.txt').waitFor();
  // The second click of a double click meets Stop.
  await chat.button('Send').click();
  await chat.shows('Partly');
  for (const press of ['down', 'up']) await panel.mouse[press]({ clickCount: 2 });
  expect(model.requests[0].messages.at(-1).content).toContain('Low water');
  for (const text of ['Unwanted', 'Wanted']) await chat.ask(text);
  await chat.button('Remove from queue').first().click();
  await expect
    .poll(() => panel.getByRole('region', { name: 'Queued' }).getByRole('listitem').allInnerTexts())
    .toEqual(['Wanted']);
  await extension.killWorker(tab);
  await chat.shows('Interrupted');
  expect(JSON.stringify(Object.keys(await extension.stored()))).not.toContain('draft');
  expect(await faultsIn(panel)).toEqual([]);
  await chat.button('Resume').click();
  await chat.shows('test model speaking');
  expect(model.requests.at(-1).messages.at(-1).content).toBe('Wanted');
});
