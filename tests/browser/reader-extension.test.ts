import { expect } from 'vitest';
import { listen } from '../servers/listen.ts';
import { bundle } from '../support/bundle.ts';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { makePdf } from '../support/pdf.ts';

const source = await bundle('extension/features/reading/reading.ts', 'reading');

/** Runs the worker's reading functions in the real worker, for the page's tab. */
async function readingOf(extension, page) {
  await extension.worker.evaluate(`${source}0`);
  const tab = await extension.tabOf(page);
  const call = (name: string, ...args: unknown[]) =>
    extension.worker.evaluate(
      ([name, args]) => reading[name](...args).catch(({ code }) => ({ code })),
      [name, args],
    );
  return {
    read: () => call('readTab', tab, { scope: 'main' }),
    reveal: (passage) => call('revealInTab', tab, passage),
  };
}

const pdf = (body: Uint8Array) => ({ body, headers: { 'content-type': 'application/pdf' } });
const highlighted = (frame) =>
  frame.evaluate(() => [...(CSS.highlights.get('sidelong-passage') ?? [])].join(''));

test('reads closed roots and frames of other sites in place, and reveals there', async ({
  extension,
  site,
  otherSite,
}) => {
  const foreign = `http://other.test:${otherSite.port}`;
  otherSite.pages['/outer'] = `<p>Outer frame.</p><iframe src="${site.url('/inner')}"></iframe>`;
  otherSite.pages['/shadowed'] = '<p>Shadowed frame.';
  otherSite.pages['/hidden'] = '<p>SECRET';
  site.pages['/inner'] = '<p>Inner frame.';
  site.pages['/'] =
    `<p>Before.</p><iframe hidden src="${foreign}/hidden"></iframe><div style="height:2000px"></div>
    <iframe width="500" height="300" src="${foreign}/outer"></iframe>
    <div><template shadowrootmode="closed"><p>Closed root.</p><iframe src="${foreign}/shadowed"></iframe></template></div><p>After.`;
  const page = await extension.openTab(site.url());
  await extension.openOverlay(page);
  const { read, reveal } = await readingOf(extension, page);
  const { passages, gaps } = await read();
  expect(passages).toEqual([
    { markdown: 'Before.' },
    { markdown: 'Outer frame.', frameOrigin: foreign },
    { markdown: 'Inner frame.' },
    { markdown: 'Closed root.' },
    { markdown: 'Shadowed frame.', frameOrigin: foreign },
    { markdown: 'After.' },
  ]);
  expect(gaps).toEqual([]);

  expect(await reveal(passages[1])).toBe(true);
  expect(await highlighted(page.frame({ url: /outer$/ }))).toBe('Outer frame.');
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(1000);
  for (const passage of passages) expect(await reveal(passage), passage.markdown).toBe(true);
  expect(await highlighted(page)).toBe('After.');
  expect(await reveal({ markdown: 'Never said.' })).toBe(false);
});

test('names frames that never load, and reads the others', async ({ extension, site, otherSite }) => {
  const silent = await listen(() => {});
  otherSite.pages['/fine'] = '<p>Fine frame.';
  site.pages['/'] =
    `<p>Top.</p><iframe src="${otherSite.url('/fine')}"></iframe><iframe title="Stuck" id="stuck"></iframe>
    <div style="height:20000px"></div><iframe title="Lazy" loading="lazy" src="${otherSite.url('/fine')}"></iframe>`;
  const page = await extension.openTab(site.url());
  await page.$eval('#stuck', (frame, url) => frame.setAttribute('src', url), silent.origin);
  const { passages, gaps } = await (await readingOf(extension, page)).read();
  await silent.close();
  expect(passages.map(({ markdown }) => markdown)).toEqual(['Top.', 'Fine frame.']);
  expect(gaps).toEqual([{ code: 'frame_unreachable', message: expect.stringMatching(/"Stuck".*"Lazy"/) }]);
});

test('reads the 40 largest frames of other sites, and names the rest', async ({
  extension,
  site,
  otherSite,
}) => {
  otherSite.pages['/'] = '<p>Framed.';
  site.pages['/'] = `<p>Top.</p><iframe title="Small" width="150" src="${otherSite.url()}"></iframe>
    ${`<iframe src="${otherSite.url()}"></iframe>`.repeat(40)}`;
  const { passages, gaps } = await (await readingOf(extension, await extension.openTab(site.url()))).read();
  expect(passages.filter(({ markdown }) => markdown === 'Framed.')).toHaveLength(40);
  expect(gaps).toEqual([{ code: 'frame_unreachable', message: expect.stringContaining('"Small"') }]);
});

test('summarizes a PDF that needs a login, and asks no model about a scan or a locked one', async ({
  extension,
  model,
  site,
}) => {
  const server = await listen((request, response) => {
    if (request.url === '/login')
      return response.writeHead(200, { 'set-cookie': 'in=1; SameSite=Strict' }).end('In');
    if (!request.headers.cookie?.includes('in=1')) return response.writeHead(403).end();
    response.writeHead(200, { 'content-type': 'application/pdf', 'cache-control': 'no-store' });
    response.end(makePdf([['The moon pulls.'], ['The sun helps.']]));
  });
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(`${server.origin}/login`);
  await page.goto(`${server.origin}/report`);
  const chat = chatIn(await extension.openPanel(page));
  await chat.summarize();
  await chat.shows('test model speaking');
  await chat.idle();
  await server.close();
  expect(model.requests[0].messages.at(-1).content).toMatch(/The moon pulls.*The sun helps/s);

  site.pages['/scan.pdf'] = pdf(makePdf([[]]));
  await page.goto(site.url('/scan.pdf'));
  await chat.summarize();
  await chat.shows('probably a scan');

  site.pages['/locked.pdf'] = pdf(makePdf([['Secret']], { locked: true }));
  await page.goto(site.url('/locked.pdf'));
  await chat.summarize();
  await chat.shows(/password|locked/);
  await chat.idle();
  expect(model.requests).toHaveLength(1);
});

test('turns a PDF to the cited page', async ({ extension, site }) => {
  site.pages['/a.pdf'] = pdf(makePdf([['One fish'], ['Two fish'], ['Red fish'], ['Blue fish']]));
  const page = await extension.openTab(site.url('/a.pdf'));
  const { read, reveal } = await readingOf(extension, page);
  const { passages } = await read();
  expect(passages[2]).toEqual({ markdown: 'Red fish', page: 3 });
  const shownPage = () =>
    page
      .frames()
      .find((it) => it.url().startsWith('chrome-extension:'))
      ?.inputValue('#pageSelector', { timeout: 1000 });
  await expect.poll(shownPage).toBe('1');
  expect(await reveal(passages[2])).toBe(true);
  await expect.poll(shownPage).toBe('3');
});

test('reads a PDF made by the page, and says when one is gone', async ({ extension, site }) => {
  const bytes = makePdf([['An invoice']]);
  const expected = { passages: [{ markdown: 'An invoice', page: 1 }] };
  const page = await extension.openTab(site.url('/tides'));
  const opened = extension.context.waitForEvent('page');
  await page.evaluate(
    (bytes) => void open(URL.createObjectURL(new Blob([bytes], { type: 'application/pdf' }))),
    bytes,
  );
  const blobTab = await opened;
  await blobTab.waitForURL(/^blob:/);
  expect(await (await readingOf(extension, blobTab)).read()).toMatchObject(expected);

  site.pages['/once.pdf'] = {
    body: bytes,
    headers: { 'content-type': 'application/pdf', 'cache-control': 'no-store' },
  };
  await page.goto(site.url('/once.pdf'));
  delete site.pages['/once.pdf'];
  expect(await (await readingOf(extension, page)).read()).toEqual({ code: 'pdf_unreachable' });
});

test('a citation does not reload a PDF whose link works only once', async ({ extension, site }) => {
  const { headers, body } = pdf(makePdf([['One fish'], ['Two fish']]));
  site.pages['/once.pdf'] = { body, headers: { ...headers, 'cache-control': 'max-age=600' } };
  const page = await extension.openTab(site.url('/once.pdf'));
  delete site.pages['/once.pdf'];
  const { read, reveal } = await readingOf(extension, page);
  const { passages } = await read();
  expect(await reveal(passages[1])).toEqual({ code: 'pdf_not_turned' });
  expect([page.url(), await page.evaluate('document.contentType')]).toEqual([
    site.url('/once.pdf'),
    'application/pdf',
  ]);
});

test.for([
  '<iframe src="SITE/a.pdf" width="500" height="400"></iframe>',
  '<embed src="SITE/a.pdf" width="500" height="400">',
  '<object data="OTHER/a.pdf" type="application/pdf" width="500" height="400"></object>',
])('reads the PDF of %s in its place', async (markup, { extension, site, otherSite }) => {
  site.pages['/a.pdf'] = otherSite.pages['/a.pdf'] = pdf(makePdf([['The balance is 4,318 crowns.']]));
  site.pages['/frame'] =
    `<p>Your statement is below.</p>${markup.replace('SITE', '').replace('OTHER', otherSite.origin)}<p>Call us with questions.</p>`;
  const { read } = await readingOf(extension, await extension.openTab(site.url('/frame')));
  const textAndGaps = async () => {
    const { passages, gaps } = await read();
    return [passages.map(({ markdown }) => markdown).join(' '), gaps];
  };
  await expect.poll(textAndGaps).toEqual([expect.stringMatching(/below.*4,318 crowns.*Call us/), []]);
});
