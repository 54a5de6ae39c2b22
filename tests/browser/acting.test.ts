import { expect, onTestFinished } from 'vitest';
import { listen } from '../servers/listen.ts';
import { primitive, refIn, runTurn } from '../support/agent.ts';
import { test } from '../support/fixtures.ts';

const FORM = `<title>Ferry</title><form action="/booked">
  <label>Name <input name="who"></label>
  <label>Port <select name="port"><option>Oban<option value="m">Mull</select></label>
  <button>Search</button></form>`;

async function besidePanel({ extension, model, site }, html: string) {
  site.pages['/app'] = html;
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  return { page, panel: await extension.openPanel(page) };
}

const fillForm = [
  ['page.snapshot'],
  ([outline]) => primitive('text.insert', { ref: refIn(outline, '"Name"'), text: 'Ada' }),
  ([outline]) => primitive('select.choose', { ref: refIn(outline, '"Port"'), option: 'Mull' }),
];

test('the extension fills a form by refs and meets the next page', async ({ extension, model, site }) => {
  site.pages['/booked'] = '<h1>Sailings</h1>';
  const { page, panel } = await besidePanel({ extension, model, site }, FORM);
  const { results } = await runTurn(
    panel,
    model,
    ...fillForm,
    ([outline]) => primitive('keyboard.press', { ref: refIn(outline, '"Name"'), key: 'Enter' }),
    ['page.snapshot'],
    ([outline]) => primitive('pointer.click', { ref: refIn(outline, '"Search"') }),
    primitive('pointer.click', { x: 5, y: 5, trusted: true }),
  );
  expect(page.url()).toBe(site.url('/booked?who=Ada&port=m'));
  expect(results[4]).toContain('heading "Sailings"');
  expect(results[5]).toContain('is not on the page now');
  expect(results[6]).toContain('npm run build:debugger');
});

test('the widget acts on its page, and not on itself', async ({ page, model, site }) => {
  site.pages['/app'] =
    `${FORM}<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" data-open></script>`;
  await page.goto(site.url('/app'));
  const { results } = await runTurn(
    page,
    model,
    ['page.snapshot'],
    ([outline]) => primitive('dom.focus', { locator: { ref: refIn(outline, '"Name"') } }),
    primitive('text.insert', { text: 'Ada' }),
    primitive('pointer.click', { locator: { role: 'button', name: 'Stop' } }),
    primitive('browser.open_tab', { url: site.url('/tides') }),
  );
  await expect.poll(() => page.locator('[name=who]').inputValue()).toBe('Ada');
  expect(results[0]).not.toContain('Message');
  expect(results[3]).toContain('Nothing matches');
  expect(results[4]).toContain('needs the Sidelong extension');
});

test('a frame of another origin is reached by ref, selector, point and focus', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  otherSite.pages['/inner'] =
    `<input aria-label="Note"><button onclick="this.dataset.n=+(this.dataset.n??0)+1">Count</button>`;
  const url = otherSite.url('/inner').replace('127.0.0.1', 'localhost');
  const { page, panel } = await besidePanel(
    { extension, model, site },
    `<iframe srcdoc="<p>Near</p>"></iframe><iframe id="far" title="Far" src="${url}" style="margin:90px;border:7px solid"></iframe>`,
  );
  const { results, approvals } = await runTurn(
    panel,
    model,
    ['page.snapshot'],
    ([outline]) => primitive('pointer.click', { ref: refIn(outline, '"Count"') }),
    primitive('locator.element_info', { locator: { frame: '#far', selector: 'button' } }),
    (done) => primitive('pointer.click', JSON.parse(/"clickable_center":(\{.*?\})/.exec(done[2])[1])),
    ([outline]) => primitive('pointer.click', { ref: refIn(outline, '"Note"') }),
    primitive('text.insert', { text: 'hello' }),
  );
  const frame = page.frameLocator('#far');
  expect(await frame.locator('button').getAttribute('data-n'), results.join('\n')).toBe('2');
  await expect.poll(() => frame.locator('input').inputValue()).toBe('hello');
  expect(approvals.at(-1)).toContain('localhost');

  const { settings } = await extension.stored();
  await extension.store({ settings: { ...settings, neverRead: [new URL(url).origin] } });
  const typeIntoButton = primitive('text.insert', {
    target: { frame: '#far', selector: 'button' },
    text: 'x',
  });
  const unread = await runTurn(panel, model, ['page.snapshot'], typeIntoButton);
  expect(unread.results[0]).toContain('cannot be entered');
  expect(unread.results[1]).toContain('Never read this site');
});

test('a screenshot is within its limits, and shows neither the overlay nor a card', async ({
  extension,
  model,
  site,
}) => {
  site.pages['/app'] =
    '<body style="background:#f00;margin:0"><input autocomplete="cc-number" value="4242" style="width:200px;height:99px;background:#00f;border:0">';
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/app'));
  const panel = await extension.openPanel(page);
  await extension.openOverlay(page);
  await runTurn(panel, model, ['browser.screenshot']);

  const [url] = /data:image\/jpeg;base64,[\w+/=]+/.exec(JSON.stringify(model.requests.at(-1)));
  const picture = await page.evaluate(async (address) => {
    const blob = await (await fetch(address)).blob();
    const bitmap = await createImageBitmap(blob);
    const { width, height } = bitmap;
    const context = new OffscreenCanvas(width, height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 120, width, height - 120);
    const notRed = data.filter((green, index) => index % 4 === 1 && green > 60).length;
    return { bytes: blob.size, width, height, notRed, field: [...context.getImageData(60, 20, 1, 1).data] };
  }, url);
  expect(Math.max(picture.width, picture.height)).toBeLessThanOrEqual(960);
  expect(picture.bytes).toBeLessThanOrEqual(180_000);
  expect(picture.notRed).toBe(0);
  for (const channel of picture.field.slice(0, 3)) expect(Math.abs(channel - 128)).toBeLessThan(12);
  await expect
    .poll(() => page.locator('[data-sidelong=overlay]').evaluate((host) => getComputedStyle(host).opacity))
    .toBe('1');
});

test('a screenshot can carry the refs, which the page never sees', async ({ extension, model, site }) => {
  const { page, panel } = await besidePanel(
    { extension, model, site },
    '<button style="margin:99px">Go</button>',
  );
  await runTurn(panel, model, ['browser.screenshot', { marks: true, format: 'png' }]);
  const [url] = /data:image\/png;base64,[\w+/=]+/.exec(JSON.stringify(model.requests.at(-1)));
  const marked = await page.evaluate(async (address) => {
    const context = new OffscreenCanvas(200, 200).getContext('2d');
    context.drawImage(await createImageBitmap(await (await fetch(address)).blob()), 0, 0);
    const { data } = context.getImageData(70, 70, 130, 130);
    return data.filter((red, at) => at % 4 === 0 && red > data[at + 1] + 100).length;
  }, url);
  expect(marked).toBeGreaterThan(100);
  expect(await page.locator('body *').count()).toBe(1);
});

test('a site that is never read gets out by no frame, tab or log', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  const at = (host: string, path: string) => `http://${host}:${otherSite.port}${path}`;
  const secret = '<title>Overdraft</title><body style="background:#0f0"><p>Your overdraft is 900 pounds.</p>';
  otherSite.pages['/overdraft'] = secret;
  otherSite.pages['/modal'] =
    `${secret}<dialog style="background:#0f0">Overdraft</dialog><script>document.querySelector('dialog').showModal()</script>`;
  otherSite.pages['/nested'] = `<iframe sandbox srcdoc="${secret.replaceAll('"', '&quot;')}"></iframe>`;
  const frames = [
    `src="${at('www.bank.test', '/modal')}"`,
    `src="${at('bank.test', '/overdraft')}" sandbox="allow-scripts"`,
    `src="${at('my.bank.test', '/nested')}"`,
  ].map((more, index) => `<iframe id="f${index}" ${more} width="200" style="border:0"></iframe>`);
  const bank = await extension.openTab(at('login.bank.test', '/overdraft'));
  const panel = await extension.openPanel(bank);
  await panel.getByRole('button', { name: 'Allow this tab' }).click();
  const settings = {
    model: { baseUrl: model.baseUrl, id: 'test-model' },
    neverRead: ['https://www.bank.test'],
  };
  await extension.store({ settings });
  await runTurn(panel, model, ['read_active_tab'], ['runtime.session.log']);

  site.pages['/app'] =
    `<body style="background:#f00"><p>A page that holds some frames.</p>${frames.join('')}`;
  await extension.openTab(site.url('/app'));
  await panel.getByRole('heading', { name: new URL(site.origin).host }).waitFor();
  const { results } = await runTurn(
    panel,
    model,
    ['read_active_tab', { scope: 'all' }],
    ['page.snapshot'],
    primitive('dom.snapshot_text', { frame: '#f1' }),
    primitive('browser.claimed_tabs.list'),
    ['browser.screenshot'],
  );
  expect(results[0]).toContain('holds some frames');
  expect(results[3]).toContain('"count":1');
  const sent = JSON.stringify(model.requests);
  const [url] = /data:image\/jpeg;base64,[\w+/=]+/.exec(sent);
  expect(sent.replaceAll(url, '')).not.toMatch(/.{0,200}(overdraft|login\.bank)/i);
  const greenPixels = await bank.evaluate(async (address) => {
    const bitmap = await createImageBitmap(await (await fetch(address)).blob());
    const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
    context.drawImage(bitmap, 0, 0);
    const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
    return data.filter((green, index) => index % 4 === 1 && green > data[index - 1] + 60).length;
  }, url);
  expect(greenPixels).toBe(0);
});

test('a screenshot never shows a tab that came to the front meanwhile', async ({
  extension,
  model,
  site,
}) => {
  const { panel } = await besidePanel({ extension, model, site }, '<p>Mine');
  // The user switches tabs at the worst moment: after the last check, as the capture begins.
  await extension.worker.evaluate((url) => {
    const capture = chrome.tabs.captureVisibleTab;
    chrome.tabs.captureVisibleTab = async (...args) => {
      chrome.tabs.captureVisibleTab = capture;
      const [mine] = await chrome.tabs.query({ active: true, lastFocusedWindow: true });
      await chrome.tabs.create({ url });
      const picture = await capture(...args).catch(() => '');
      await chrome.tabs.update(mine.id, { active: true });
      return picture;
    };
  }, site.url('/tides'));
  const { results } = await runTurn(panel, model, ['browser.screenshot']);
  expect(results[0]).toContain('no longer in front');
  expect(JSON.stringify(model.requests)).not.toContain('data:image');
});

test('no screenshot is taken while a frame is too busy to hide its secrets', async ({
  extension,
  model,
  site,
}) => {
  let waiting = false;
  const slow = await listen((request, response) => {
    waiting ||= request.url === '/wait';
    if (request.url !== '/') return;
    const wait = `const request = new XMLHttpRequest(); request.open('GET', '/wait', false); request.send()`;
    response
      .writeHead(200, { 'content-type': 'text/html' })
      .end(`<script>onmessage = () => { ${wait} }</script>`);
  });
  onTestFinished(() => slow.close());
  const frame = `<iframe src="${slow.origin.replace('127.0.0.1', 'localhost')}/"></iframe>`;
  const { page, panel } = await besidePanel({ extension, model, site }, frame);
  const { results } = await runTurn(panel, model, async () => {
    await page.evaluate(`frames[0].postMessage('', '*')`);
    await expect.poll(() => waiting).toBe(true);
    return ['browser.screenshot'];
  });
  expect(results[0]).toContain('a frame in it is busy');
  expect(JSON.stringify(model.requests)).not.toContain('data:image');
});

test('tabs are opened, listed, switched and closed', async ({ extension, model, site }) => {
  const { page, panel } = await besidePanel({ extension, model, site }, '<p>Start');
  const { id } = await extension.tabOf(page);
  const { results } = await runTurn(
    panel,
    model,
    primitive('browser.navigate', { url: 'javascript:alert(1)' }),
    primitive('browser.navigate', { url: site.url('/tides') }),
    primitive('browser.open_tab', { url: site.url('/app') }),
    primitive('browser.claimed_tabs.list'),
    primitive('viewport.scroll', { delta_y: 1 }),
    primitive('browser.close_tab', { tab_id: 987_654 }),
    primitive('browser.claimed_tabs.activate', { tab_id: id }),
    primitive('page.info'),
    (done) => primitive('browser.close_tab', { tab_id: Number(/"tab_id":(\d+)/.exec(done[2])[1]) }),
  );
  expect(results[0]).toContain('http or https');
  expect(results[3]).toContain('"count":2');
  expect(results[5]).toContain('not open');
  expect(results[7]).toContain(site.url('/tides'));
  expect(results[8]).toContain('"closed":true');
  await expect
    .poll(() =>
      page
        .context()
        .pages()
        .map((each) => each.url()),
    )
    .not.toContain(site.url('/app'));
  expect(page.isClosed()).toBe(false);
});

test('the work goes on in a tab that a click opens, and goes back when that is closed', async ({
  extension,
  model,
  site,
}) => {
  const { panel } = await besidePanel({ extension, model, site }, '<a href="/bees" target="_blank">Bees</a>');
  const { results } = await runTurn(
    panel,
    model,
    primitive('pointer.click', { locator: { selector: 'a' } }),
    ['read_active_tab'],
    primitive('browser.close_tab'),
    primitive('page.info'),
  );
  expect(results[1]).toContain('honeybee');
  expect(results[3]).toContain(site.url('/app'));
});

test('a wait goes on across a page load', async ({ extension, model, site }) => {
  site.pages['/booked'] = '<h1>Sailings</h1>';
  const { page, panel } = await besidePanel({ extension, model, site }, '<p>Loading');
  // A small model gets no outline unasked, so the script's arrival shows that the wait has begun.
  await extension.chooseModel(model.baseUrl, { contextTokens: 8000 });
  const { id } = await extension.tabOf(page);
  const turn = runTurn(
    panel,
    model,
    primitive('locator.wait_for', { locator: { selector: 'h1' }, timeout_ms: 20_000 }),
  );
  const injected = (tabId) =>
    chrome.scripting.executeScript({
      target: { tabId },
      func: () => Boolean(globalThis.sidelongScripts?.primitives),
    });
  await expect.poll(async () => (await extension.worker.evaluate(injected, id))[0].result).toBe(true);
  await page.goto(site.url('/booked'));
  expect((await turn).results[0]).toContain('"matched":true');
});

test('kept data is typed into a page of another site, once the user has seen it', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  otherSite.pages['/form'] = FORM;
  const { page, panel } = await besidePanel({ extension, model, site }, '<p>Crew');
  const crew = { label: 'crew' };
  const { results, approvals } = await runTurn(
    panel,
    model,
    primitive('transfer.write', {
      ...crew,
      format: 'application/json',
      value: [{ who: 'Ada' }, { who: 'Bo' }],
    }),
    primitive('browser.navigate', { url: otherSite.url('/form') }),
    primitive('transfer.insert', {
      ...crew,
      target: '[name=who]',
      item_selector: { index: 1 },
      render: { template: 'Dr {{who}}' },
    }),
    primitive('transfer.read', crew),
    primitive('transfer.clear', crew),
    primitive('transfer.read', crew),
  );
  expect(await page.locator('[name=who]').inputValue(), results.join('\n')).toBe('Dr Bo');
  expect(approvals.at(-1)).toContain('Dr Bo');
  expect(approvals.at(-1)).toContain(new URL(site.url('/')).host);
  expect(results[3]).toContain('"record_count":2');
  expect(results[5]).toContain('Nothing is kept');
});
