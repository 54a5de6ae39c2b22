import { readFile } from 'node:fs/promises';
import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { until } from '../support/extension.ts';
import { test } from '../support/fixtures.ts';
import { examples } from '../support/manual.ts';
import { callerIn } from '../support/tool-calls.ts';

const FOLDER = 'sites/127.0.0.1/overlays/radar';
const TEMPLATE = `<!doctype html><title>Radar</title><h1></h1><script>
  ${examples('docs/reference/workspace.md', 'js')[0]}
  document.querySelector('h1').textContent = data.heading;
</script>`;

async function start({ extension, model, site }) {
  site.pages['/leads'] =
    '<title>Leads</title><main><h2 class="section">Leads</h2><h2 class="section">Other</h2></main>';
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/leads'));
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  const call = callerIn(chat, model);
  const frameAt = (path) => page.frames().find((frame) => frame.url().startsWith(extension.url(path)));
  const viewer = () => until('the viewer', () => frameAt('report/'));
  const sandbox = async () => (await viewer()).locator('iframe').contentFrame();
  const save = (path, content, rest = {}) =>
    call(
      'storage_remember',
      { kind: 'file', path: `overlays/radar/${path}`, content, ...rest },
      path.endsWith('.html') || !rest.scope,
    );
  return { page, panel, chat, call, save, frameAt, viewer, sandbox };
}

test('inline HTML is shown with nothing that runs or loads, and its links are offered', async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  const { page, call, frameAt, viewer, sandbox } = await start({ extension, model, site });
  const run = "document.body.textContent = 'ran'";
  const html = `<style>h1 { color: rgb(1, 2, 3) }</style><h1>Leads</h1><script>${run}</script>
    <img src="${otherSite.url('/pixel')}" onerror="${run}"><a href="javascript:${run}">Bad</a> <a href="${otherSite.url('/bees')}">Bees</a>`;
  expect(await call('overlay_open', { title: 'Leads', html }, true)).toContain('overlay_id');
  const report = await sandbox();
  expect(await report.locator('h1').evaluate((heading) => getComputedStyle(heading).color)).toBe(
    'rgb(1, 2, 3)',
  );
  expect(await report.locator('script, [onerror], [href^=javascript]').count()).toBe(0);
  await report.getByRole('link', { name: 'Bees' }).click();
  expect(await (await viewer()).getByRole('link', { name: 'Open' }).getAttribute('href')).toBe(
    otherSite.url('/bees'),
  );
  await page.evaluate(() => {
    const cover = Object.assign(document.createElement('div'), { popover: 'manual' });
    cover.style.cssText = 'width:100vw;height:100vh;pointer-events:none';
    document.body.appendChild(cover).showPopover();
  });
  await (await viewer()).getByRole('alert').waitFor();
  const open = (await viewer()).getByRole('link', { name: 'Open' });
  await open.click({ force: true });
  await open.press('Enter');
  expect(await open.isVisible()).toBe(true);
  expect(otherSite.requests).toEqual([]);

  await call('overlay_close', {});
  await expect.poll(() => frameAt('report/')).toBeUndefined();
});

test('a public template shows private data, follows it, and travels as one file', async ({
  extension,
  model,
  site,
}) => {
  const { page, panel, chat, call, save, viewer, sandbox } = await start({ extension, model, site });
  await save('data.json', JSON.stringify({ heading: 'Two leads </script> é' }));
  await save('template.html', TEMPLATE, { scope: 'public' });
  const template = { scope: 'public', path: `${FOLDER}/template.html` };
  const open = { title: 'Radar', template, data: { path: `${FOLDER}/data.json` } };
  expect(await call('overlay_open', open)).toContain('has no file');
  await chat.button('Settings').click();
  await panel.locator('.settings').getByText('radar/template.html').click();
  await chat.button('Accept').click();
  await chat.button('Back').click();

  await call('overlay_open', open, true);
  await (await sandbox()).getByText('Two leads </script> é').waitFor();
  const saved = page.waitForEvent('download');
  await (await viewer()).getByRole('button', { name: 'Download' }).click();
  const buffer = await readFile(await (await saved).path());
  await save('data.json', JSON.stringify({ heading: 'Three leads' }));
  await (await sandbox()).getByText('Three leads').waitFor();

  await chat.button('Settings').click();
  await panel
    .locator('.settings input[accept=".html"]')
    .setInputFiles({ name: 'Radar.html', mimeType: 'text/html', buffer });
  await panel.locator('del').getByText('Three leads').waitFor();
  await chat.button('Replace').click();
  await panel
    .getByText(`Saved scopes/private/${FOLDER}/template.html, scopes/private/${FOLDER}/data.json`)
    .waitFor();
  await (await sandbox()).getByText('Two leads </script> é').waitFor();
  await chat.button('Undo').click();
  await (await sandbox()).getByText('Three leads').waitFor();

  site.pages['/standalone'] = { body: buffer };
  await page.goto(site.url('/standalone'));
  const heading = page.frameLocator('iframe').locator('h1');
  await expect.poll(() => heading.innerText()).toBe('Two leads </script> é');
  expect(await heading.evaluate(() => [origin, typeof RTCPeerConnection])).toEqual(['null', 'undefined']);
  await heading.evaluate((_, url) => location.assign(url), site.url('/away'));
  await heading.getByText('Two leads').waitFor({ state: 'detached' });
  expect(site.requests).not.toContain('/away');
});

test('a link to a part of a report goes there, also in its file', async ({ extension, model, site }) => {
  const { page, call, save, viewer, sandbox } = await start({ extension, model, site });
  await save('template.html', '<a href="#totals">To the totals</a><h2 id="totals">Totals</h2>');
  await call('overlay_open', { template: `${FOLDER}/template.html` }, true);
  async function follow(report) {
    await report.getByRole('link').click();
    await report.locator('h2:target').waitFor();
  }
  await follow(await sandbox());
  const saved = page.waitForEvent('download');
  await (await viewer()).getByRole('button', { name: 'Download' }).click();
  site.pages['/standalone'] = { body: await readFile(await (await saved).path()) };
  await page.goto(site.url('/standalone'));
  await follow(page.frameLocator('iframe'));
});

test("a template's script reaches neither the network nor the extension", async ({
  extension,
  model,
  site,
  otherSite,
}) => {
  const { call, save, sandbox } = await start({ extension, model, site });
  await save(
    'template.html',
    `<link rel="stylesheet" href="${otherSite.url('/css')}"><img src="${otherSite.url('/img')}"><script>
      navigator.sendBeacon('${otherSite.url('/beacon')}');
      fetch('${otherSite.url('/fetch')}').then(() => 'fetched', () => 'refused').then((outcome) => {
        const text = [outcome, origin, typeof RTCPeerConnection, typeof window.chrome?.runtime].join(' ');
        document.body.append(Object.assign(document.createElement('button'), { textContent: text, onclick: () => { location = '${otherSite.url('/away')}'; } }));
      });
    </script>`,
  );
  await call('overlay_open', { template: `${FOLDER}/template.html` }, true);
  const button = (await sandbox()).getByRole('button');
  await expect.poll(() => button.innerText()).toBe('refused null undefined undefined');
  await button.click();
  await button.waitFor({ state: 'detached' });
  expect(otherSite.requests).toEqual([]);
});

test("a template's script gets no second window, where WebRTC would be back", async ({
  extension,
  model,
  site,
}) => {
  const { call, save, sandbox } = await start({ extension, model, site });
  await save(
    'template.html',
    `<body><iframe srcdoc="own"></iframe><script>
      RegExp.prototype.exec = () => null;
      const frame = () => document.createElement('iframe');
      const tag = '<' + 'iframe srcdoc="x"/>';
      const xml = (text) => new DOMParser().parseFromString(text, 'text/xml');
      const ways = {
        property: () => { frame().srcdoc = 'x'; },
        attribute: () => frame().setAttribute('srcdoc', 'x'),
        node: () => frame().setAttributeNode(Object.assign(document.createAttribute('srcdoc'), { value: 'x' })),
        value: () => { const f = frame(); f.toggleAttribute('srcdoc'); f.attributes[0].textContent = 'x'; },
        child: () => { const f = document.body.appendChild(frame()); try { f.contentWindow.RTCPeerConnection; } finally { f.remove(); } },
        markup: () => { document.createElement('p').innerHTML = tag; },
        fragment: () => document.createRange().createContextualFragment(tag),
        pieces: () => document.write(tag.slice(0, 4)),
        prefix: () => xml('<h:' + tag.slice(1)),
        entity: () => xml('<!DOCTYPE a [<!' + 'ENTITY e "&#60;iframe/>">]><a>&e;</a>'),
        xslt: () => new XSLTProcessor(),
        ordinary: () => { document.body.insertAdjacentHTML('beforeend', '<button onclick="textContent = 42">Go</button>'); },
      };
      const worked = Object.keys(ways).filter((name) => { try { ways[name](); return true; } catch {} });
      document.body.append(Object.assign(document.createElement('p'), { textContent: 'Worked: ' + worked }));
    </script>`,
  );
  await call('overlay_open', { template: `${FOLDER}/template.html` }, true);
  const report = await sandbox();
  await expect.poll(() => report.getByText('Worked').innerText()).toBe('Worked: ordinary');
  expect(await report.locator('iframe').count()).toBe(0);
  await report.getByRole('button', { name: 'Go' }).click();
  await report.getByRole('button', { name: '42' }).waitFor();
});

test('a launcher survives re-renders and reloads, follows the address, and can be removed', async ({
  extension,
  model,
  site,
}) => {
  const { page, call, frameAt, viewer, sandbox } = await start({ extension, model, site });
  const launchers = [
    { id: 'leads', label: 'Open leads', selector: '.section', text_equals: 'Leads', url_matches: 'leads$' },
  ];
  await call('overlay_register_launcher', { html: '<p>All leads</p>', launchers }, true);
  const launcher = page.getByRole('button', { name: 'Open leads' });
  await launcher.waitFor();
  expect(frameAt('report/')).toBeUndefined();

  await page.locator('main').evaluate((main) => main.replaceChildren(main.firstChild.cloneNode(true)));
  await launcher.waitFor();
  await page.evaluate(() => history.pushState({}, '', '/elsewhere'));
  await launcher.waitFor({ state: 'detached' });
  await page.goto(site.url('/leads'));
  await launcher.click();
  await (await sandbox()).getByText('All leads').waitFor();

  await (await viewer()).getByRole('button', { name: 'Remove launcher' }).click();
  await launcher.waitFor({ state: 'detached' });
  expect(Object.keys(await extension.stored()).filter((key) => key.includes('launchers'))).toEqual([]);
});

test('a page that frames the viewer gets nothing', async ({ extension, model, site }) => {
  const { page, call, viewer, sandbox } = await start({ extension, model, site });
  await call('overlay_open', { html: '<p>Private</p>' }, true);
  await (await sandbox()).getByText('Private').waitFor();
  async function showsAt(src: string) {
    await page.evaluate(
      (address) => document.body.append(Object.assign(document.createElement('iframe'), { src: address })),
      src,
    );
    const framed = await until('the frame', () => page.frames().find((frame) => frame.url() === src));
    await framed.waitForLoadState();
    // Storage answers in order, so by this answer the viewer has had its own.
    await framed.evaluate(() => chrome.storage.session.get('anything'));
    return (await framed.locator('main').count()) > 0;
  }
  const real = (await viewer()).url();
  expect(await showsAt(real.replace(/token=[^&]+/, 'token=guess'))).toBe(false);
  expect(await showsAt(`${real}&again`)).toBe(true);
});
