import { expect } from 'vitest';
import { chatIn, gate } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { examples } from '../support/manual.ts';

const MANUAL = '<div id="a"></div><div id="b"></div><script src="/widget/sidelong.js" data-manual></script>';

async function openWith(page, site, markup, headers = {}) {
  site.pages['/host'] = { body: site.pages['/tides'] + markup, headers };
  await page.goto(site.url('/host'));
}

const tag = (model, attributes = '') =>
  `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" ${attributes}></script>`;

test('one script tag summarizes the host page, and the chat returns after a reload', async ({
  page,
  model,
  site,
}) => {
  await openWith(page, site, tag(model));
  const chat = chatIn(page);
  await chat.button('Open chat').click();
  await expect.poll(() => chat.box.evaluate((box) => box.matches(':focus'))).toBe(true);
  model.reply('See [bees](bees).');
  await chat.summarize();
  await expect
    .poll(() => chat.log.getByRole('link', { name: 'bees' }).getAttribute('href'))
    .toBe(site.url('/bees'));
  await chat.idle();
  expect(model.requests).toHaveLength(1);
  expect(model.requests[0].tools).toBeUndefined();
  expect(model.requests[0].messages.at(-1).content).toContain('Bay of Fundy');

  await page.evaluate(() => history.pushState({}, '', '/bees'));
  await chat.button('Summarize this page').waitFor();
  await chat.box.press('Escape');
  await expect.poll(() => chat.button('Open chat').evaluate((button) => button.matches(':focus'))).toBe(true);

  await page.goto(site.url('/host'));
  await chat.button('Open chat').click();
  await chat.shows('bees');
});

test('each page in the manual gets an answer', async ({ page, model, site }) => {
  const pages = examples('docs/reference/widget.md', 'html');
  expect(pages).toHaveLength(3);
  for (const markup of pages) {
    await openWith(page, site, markup.replaceAll('/sidelong/', '/widget/').replace('/llm/v1', model.baseUrl));
    const chat = chatIn(page);
    if (!markup.includes('data-manual')) await chat.button('Open chat').click();
    model.reply(`Answer ${model.requests.length}`);
    await chat.ask('Hello');
    await chat.shows(`Answer ${pages.indexOf(markup)}`);
    await chat.idle();
  }
  expect(model.requests.map((request) => request.model)).toEqual(Array(3).fill('some-model'));
});

test('with data-manual it shows nothing, and readPage gives the main text', async ({ page, site }) => {
  await openWith(page, site, MANUAL);
  const { title, url, text } = await page.evaluate(() => Sidelong.readPage());
  expect({ title, url }).toEqual({ title: 'How tides work', url: site.url('/host') });
  expect(text).toContain('Bay of Fundy');
  expect(text).not.toContain('Sign in');
  expect(site.requests.filter((path) => path.includes('/chat-'))).toEqual([]);
  expect(await page.locator('[data-sidelong]').count()).toBe(0);

  const cut = await page.evaluate(() => {
    let parent = document.querySelector('article');
    for (let depth = 0; depth < 700; depth++) parent = parent.appendChild(document.createElement('div'));
    parent.append('Out of reach');
    return Sidelong.readPage();
  });
  expect(cut).toMatchObject({ truncated: true, gaps: [{ code: 'too_large' }] });
});

test('options shape the chat and its requests; methods drive it; events report it', async ({
  page,
  model,
  site,
}) => {
  await openWith(page, site, MANUAL);
  await page.evaluate(async (baseUrl) => {
    Object.assign(globalThis, { heard: [], bubbled: [], fetched: 0 });
    document.addEventListener('sidelong-answer', ({ detail }) => bubbled.push(detail.text));
    globalThis.widget = await Sidelong.mount(document.querySelector('#a'), {
      baseUrl,
      model: 'm',
      launcher: true,
      position: 'bottom-left',
      title: 'Help desk',
      greeting: 'Ahoy.',
      starters: [{ label: 'Prices', prompt: 'What does it cost?' }],
      systemPrompt: 'Speak like a sailor.',
      theme: 'dark',
      accent: 'rgb(255, 220, 0)',
      strings: { openChat: 'Chat öffnen', placeholder: 'Frag mich', addedFileEmpty: '{name} ist leer.' },
      headers: { authorization: 'Bearer visitor' },
      fetch: (...args) => ++fetched && fetch(...args),
      linkBase: 'https://docs.example/guide/',
      onEvent: (event) => heard.push(event),
    });
  }, model.baseUrl);
  const chat = chatIn(page);
  expect((await chat.button('Chat öffnen').boundingBox()).x).toBe(16);
  await page.evaluate(() => widget.open());
  await page.getByText('Ahoy.').waitFor();
  await expect.poll(() => page.getByRole('heading', { name: 'Help desk' }).count()).toBe(1);
  await expect.poll(() => chat.box.getAttribute('placeholder')).toBe('Frag mich');
  await page
    .locator('input[type=file]')
    .setInputFiles({ name: 'a.txt', mimeType: 'text/plain', buffer: Buffer.from(' ') });
  await page.getByText('a.txt ist leer.').waitFor();
  const colours = (locator) => locator.evaluate((node) => getComputedStyle(node).backgroundColor);
  expect(await colours(page.locator('.sidelong'))).toBe('rgb(31, 31, 32)');
  expect(await colours(chat.button('Summarize this page'))).toBe('rgb(255, 220, 0)');

  model.reply('See [plans](plans).', { status: 401 });
  await chat.button('Prices').click();
  await expect
    .poll(() => chat.log.getByRole('link').getAttribute('href'))
    .toBe('https://docs.example/guide/plans');
  await chat.idle();
  expect(model.requests[0].messages[0].content).toContain('Speak like a sailor.');
  expect(model.traffic.at(-1).headers.authorization).toBe('Bearer visitor');
  expect(await page.evaluate(() => fetched)).toBeGreaterThan(0);

  await page.evaluate(() => widget.send('Again'));
  await chat.shows('The assistant is not available right now');
  await page.evaluate(() => widget.close());
  expect(await page.evaluate(() => heard)).toMatchObject([
    { type: 'open' },
    { type: 'message', text: 'What does it cost?' },
    { type: 'answer', text: 'See [plans](plans).', stopped: false },
    { type: 'message', text: 'Again' },
    { type: 'error', code: 'model_auth' },
    { type: 'close' },
  ]);
  expect(await page.evaluate(() => bubbled)).toEqual(['See [plans](plans).']);
});

test('a wrong option or element is named, and leaves nothing on the page', async ({ page, site }) => {
  await openWith(page, site, MANUAL);
  const refusal = (selector, options) =>
    page.evaluate(
      ([s, o]) => Sidelong.mount(document.querySelector(s), o).catch((e) => e.message),
      [selector, options],
    );
  expect(await refusal('#a', { starters: 'one' })).toContain('starters: expected array');
  expect(await refusal('#missing', {})).toContain('needs an element');
  expect(await page.locator('[data-sidelong]').count()).toBe(0);
});

test('two widgets share a page, and unmount leaves nothing behind', async ({ page, model, site }) => {
  await openWith(page, site, MANUAL);
  const cdp = await page.context().newCDPSession(page);
  async function footprint() {
    const { result } = await cdp.send('Runtime.evaluate', { expression: 'window' });
    const { listeners } = await cdp.send('DOMDebugger.getEventListeners', { objectId: result.objectId });
    const markup = await page.evaluate(() => [
      document.documentElement.outerHTML,
      document.adoptedStyleSheets.length,
    ]);
    return { markup, listeners: listeners.map(({ type }) => type) };
  }
  // Playwright adds listeners of its own the first time that it evaluates a locator.
  await page.getByRole('heading').evaluate(() => {});
  const before = await footprint();
  await page.evaluate(async (baseUrl) => {
    const mount = (id) =>
      Sidelong.mount(document.getElementById(id), { baseUrl, model: 'm', storageKey: id });
    globalThis.widgets = [await mount('a'), await mount('b')];
  }, model.baseUrl);
  const [a, b] = [chatIn(page.locator('#a')), chatIn(page.locator('#b'))];
  model.reply({ text: 'For the first', hold: gate().hold }, 'For the second');
  await a.ask('One');
  await a.shows('For the first');
  await b.ask('Two');
  await b.shows('For the second');
  expect(await a.text()).not.toContain('second');
  expect(await page.locator('#a').evaluate((node) => node.offsetHeight)).toBe(520);

  await page.evaluate(() => widgets.map((widget) => widget.unmount()));
  await expect.poll(() => model.aborted).toBe(1);
  expect(await footprint()).toEqual(before);
});

test('<sidelong-chat> follows its attributes, survives a move, and ends when removed', async ({
  page,
  model,
  site,
}) => {
  await openWith(
    page,
    site,
    `<sidelong-chat base-url="${model.baseUrl}" model="m" title="First"></sidelong-chat>${MANUAL}`,
  );
  const chat = chatIn(page);
  const { hold, release } = gate();
  model.reply({ text: 'Half', hold, rest: ' and whole.' });
  await chat.ask('Hello');
  await chat.shows('Half');
  await page.evaluate(() => {
    globalThis.element = document.querySelector('sidelong-chat');
    element.title = 'Second';
    document.querySelector('#b').append(element);
  });
  release();
  await chat.shows('Half and whole.');
  await page.getByRole('heading', { name: 'Second' }).waitFor();
  await page.evaluate(() => element.remove());
  expect(await page.evaluate(() => element.shadowRoot.childElementCount)).toBe(0);
});

test('<sidelong-chat> forgets an option that its new options leave out, but none that update set', async ({
  page,
  site,
}) => {
  await openWith(page, site, `<sidelong-chat title="Attribute" starters='["Old"]'></sidelong-chat>${MANUAL}`);
  const assign = (options) =>
    page
      .locator('sidelong-chat')
      .evaluate((element, to) => void Object.assign(element, { options: to }), options);
  await assign({ title: 'Property', greeting: 'Hello, Ann.' });
  await page.getByText('Hello, Ann.').waitFor();
  await assign({});
  await page.getByText('Hello, Ann.').waitFor({ state: 'detached' });
  await page.getByRole('heading', { name: 'Attribute' }).waitFor();

  await page.locator('sidelong-chat').evaluate((element) => {
    element.widget.update({ greeting: 'Set by update.', starters: ['New'] });
    element.title = 'Changed';
  });
  await page.getByRole('heading', { name: 'Changed' }).waitFor();
  await expect.poll(() => page.getByText('Set by update.').count()).toBe(1);
  await expect.poll(() => chatIn(page).button('New').count()).toBe(1);
});

test('a launcher keeps to the corner inside a transformed element, also after a move', async ({
  page,
  site,
}) => {
  await page.setViewportSize({ width: 800, height: 700 });
  await openWith(
    page,
    site,
    `<style>body { transform: translateZ(0); height: 3000px }</style><sidelong-chat launcher></sidelong-chat>${MANUAL}`,
  );
  const launcher = chatIn(page).button('Open chat');
  expect(await launcher.boundingBox()).toMatchObject({ x: 732, y: 632 });
  await page.evaluate(() => document.querySelector('#b').append(document.querySelector('sidelong-chat')));
  expect(await launcher.boundingBox()).toMatchObject({ x: 732, y: 632 });
  await launcher.click();
  expect(await page.getByRole('dialog', { name: 'Chat' }).boundingBox()).toMatchObject({ x: 394, y: 44 });
});

test('the host’s CSS does not change it, and it changes nothing in the host', async ({
  page,
  model,
  site,
}) => {
  const hostLayout = () =>
    page.evaluate(() =>
      [document.body, ...document.querySelectorAll('main *')].map((node) =>
        node.getBoundingClientRect().toJSON(),
      ),
    );
  await openWith(page, site, '');
  const untouched = await hostLayout();
  await openWith(page, site, tag(model));
  const chat = chatIn(page);
  await chat.button('Open chat').click();
  model.reply('# Title\n\nSome *text*.\n\n- item');
  await chat.ask('Hello');
  await chat.shows('item');
  await chat.idle();
  expect(await hostLayout()).toEqual(untouched);

  const looks = () =>
    page.getByRole('dialog', { name: 'Chat' }).evaluate((frame) =>
      [frame, ...frame.querySelectorAll('*')].map((node) => {
        const { color, font, letterSpacing, direction, visibility, textTransform } = getComputedStyle(node);
        const { x, y, width, height } = node.getBoundingClientRect();
        return [color, font, letterSpacing, direction, visibility, textTransform, x, y, width, height];
      }),
    );
  const before = await looks();
  await page.addStyleTag({
    content: `html { font-size: 10px !important }
      * { color: red !important; font-family: cursive !important; line-height: 3 !important; letter-spacing: 3px !important;
          text-transform: uppercase !important; box-sizing: content-box !important; direction: rtl !important; --text: red; --accent: red }
      div { display: none !important; visibility: hidden !important; padding: 40px !important }`,
  });
  expect(await looks()).toEqual(before);
});

test('typing in it fires none of the host’s shortcuts', async ({ page, model, site }) => {
  await openWith(page, site, tag(model, 'data-open'));
  await page.evaluate(() => {
    globalThis.fired = [];
    for (const type of ['keydown', 'keypress', 'keyup']) {
      for (const capture of [true, false])
        document.addEventListener(type, ({ key }) => fired.push(key), capture);
    }
  });
  const chat = chatIn(page);
  await chat.box.pressSequentially('j k?');
  await chat.box.press('Enter');
  await chat.shows('test model speaking');
  expect(model.requests[0].messages.at(-1).content).toMatch(/\nj k\?$/);
  expect(await chat.box.inputValue()).toBe('');
  expect(await page.evaluate(() => fired)).toEqual([]);

  await page.getByRole('link', { name: 'Home' }).press('j');
  expect(await page.evaluate(() => fired)).toContain('j');
});

test('it runs under a strict CSP with Trusted Types', async ({ page, model, site }) => {
  await page.addInitScript(() => {
    globalThis.violations = [];
    addEventListener('securitypolicyviolation', (event) =>
      violations.push(`${event.violatedDirective} ${event.sample}`),
    );
  });
  await openWith(page, site, tag(model, 'data-open'), {
    'content-security-policy': `default-src 'none'; script-src 'self'; connect-src ${model.origin}; require-trusted-types-for 'script'; trusted-types 'none'`,
  });
  const chat = chatIn(page);
  model.reply('```js\nconst a = 1;\n```\n\n$$x^2$$ &hearts;\n\n| a |\n|--:|\n| b |');
  await chat.summarize();
  await chat.log.locator('math').waitFor();
  await chat.shows('♥');
  await chat.button('Settings').click();
  await page.getByLabel('Theme').waitFor();
  expect(await page.evaluate(() => violations)).toEqual([]);
});

test('it fills a screen up to 480 px wide or 440 px high', async ({ page, model, site }) => {
  await openWith(page, site, tag(model, 'data-open'));
  await chatIn(page).box.waitFor();
  for (const [width, height, fills] of [
    [481, 441, false],
    [481, 440, true],
    [480, 441, true],
  ]) {
    await page.setViewportSize({ width, height });
    const box = await page.getByRole('dialog', { name: 'Chat' }).boundingBox();
    expect(box).toMatchObject(fills ? { x: 0, y: 0, width, height } : { width: 390 });
  }
  await chatIn(page).button('Close chat').click();
  await chatIn(page).button('Open chat').waitFor();
});

test('its own renderer focuses, spell-checks and holds controls as React does', async ({ page, site }) => {
  await openWith(page, site, '<script src="/widget/sidelong.js" data-open></script>');
  const chat = chatIn(page);
  const focused = (locator) =>
    expect.poll(() => locator.evaluate((node) => node.matches(':focus'))).toBe(true);
  for (const screen of ['History', 'Settings']) {
    await chat.button(screen).click();
    await focused(chat.button('Back'));
    await page.keyboard.press('Escape');
    await focused(chat.box);
  }

  await chat.button('Settings').click();
  await page.getByText('Custom endpoint').click();
  expect(await page.getByLabel('Base URL').evaluate((field) => field.spellcheck)).toBe(false);

  await page.getByLabel('Theme').selectOption('dark');
  await page.locator('[data-theme=dark]').waitFor();
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('Full', 'QuotaExceededError');
    };
  });
  await page.getByLabel('Theme').selectOption('light');
  await page.getByRole('switch').click();
  await page.getByRole('alert').waitFor();
  await expect.poll(() => page.getByLabel('Theme').inputValue()).toBe('dark');
  expect(await page.getByRole('switch').isChecked()).toBe(false);
});
