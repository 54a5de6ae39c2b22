// What the reader scrolls and clicks for, and what it leaves alone.
import { afterAll, describe, expect, test } from 'vitest';
import { startSite } from '../servers/site-server.ts';
import { bundle } from '../support/bundle.ts';
import { launchChromium } from '../support/chromium.ts';
import { agGridPage, appPage, virtualScripts } from '../support/virtual-pages.ts';

const [browser, site] = await Promise.all([launchChromium(), virtualScripts().then(startSite)]);
const page = await browser.newPage();
await page.addInitScript(await bundle('lib/features/reading/this-page/document.ts', 'reader'));
afterAll(() => Promise.all([browser.close(), site.close()]));

const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n));
const INTRO = `<!doctype html><title>Ledger</title><h1>Ledger</h1><p>The harbour keeps a ledger of every boat that comes in, and of what it lands.</p>`;

async function show(html: string) {
  site.pages['/'] = html;
  await page.goto(site.url());
}

async function read(options = {}) {
  const { passages, gaps } = await page.evaluate(
    (it) => reader.readDocument({ scope: 'main', ...it }),
    options,
  );
  const text = passages.map(({ markdown }) => markdown).join('\n');
  return {
    passages,
    text,
    gaps: gaps.map(({ code }) => code),
    said: gaps.map(({ message }) => message).join(),
  };
}

describe('lists and grids', () => {
  const rows = (count: number) => times(count, (n) => `Row ${n}`);
  const table = (count: number, columns: number) =>
    times(count, (row) => `|${times(columns, (column) => `r${row}c${column}`).join('|')}|`);
  const topRow = () => page.evaluate(() => document.elementFromPoint(30, 120).textContent);

  test.each(['reactWindowList', 'tanStack'])(
    '%s is read from its middle, and a citation goes back to a row',
    async (app) => {
      await show(appPage(app, 200));
      await page.$eval('#root > *', (it) => it.scrollTo(0, 2000));
      await expect.poll(topRow).toMatch(/^Row \d\d is here.$/);
      await page.evaluate(
        () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
      );
      const before = await topRow();
      const { text, gaps, passages } = await read();
      expect(text.match(/Row \d+/g)).toEqual(rows(200));
      expect(gaps).toEqual([]);
      expect(await topRow()).toBe(before);
      expect(await page.evaluate((it) => reader.revealPassage(it), passages.at(-1))).toBe(true);
      expect(await topRow()).toMatch(/^Row 1[5-9]\d/);
    },
  );

  test.each([
    ['react-window', appPage('reactWindowGrid', 80)],
    ['AG Grid', agGridPage(80, 12)],
  ])('a grid of %s gives every row and column', async (_, html) => {
    await show(html);
    await page.getByText('r3c1', { exact: true }).waitFor();
    const { text, gaps } = await read();
    expect(text.match(/^\|r.*/gm)).toEqual(table(80, 12));
    expect(gaps).toEqual([]);
    expect(await page.$$eval('*', (all) => all.filter((it) => it.scrollTop || it.scrollLeft).length)).toBe(0);
  });

  test('the first and last rows are read, though the grid draws them a frame late', async () => {
    await show(`${INTRO}<div id="pane" role="grid" aria-rowcount="36" style="height:300px;overflow:auto"><div id="all" style="height:1080px;position:relative"></div></div><script>
      const draw = () => { const first = Math.floor(pane.scrollTop / 30); all.innerHTML = '';
        for (let n = Math.max(0, first - 2); n < Math.min(36, first + 12); n++)
          all.insertAdjacentHTML('beforeend', '<div role="row" aria-rowindex="' + (n + 1) + '" style="position:absolute;height:30px;top:' + n * 30 + 'px">' +
            [0, 1].map((c) => '<span role="gridcell" aria-colindex="' + (c + 1) + '">r' + n + 'c' + c + '</span>').join('') + '</div>'); };
      pane.scrollTop = 130; draw(); pane.onscroll = () => requestAnimationFrame(() => setTimeout(draw, 20));</script>`);
    const { text, gaps } = await read();
    expect(text.match(/^\|r.*/gm)).toEqual(table(36, 2));
    expect(gaps).toEqual([]);
  });

  test('a grid that is wholly in view is read in the order that it was sorted to', async () => {
    await show(
      agGridPage(5, 2, {
        ensureDomOrder: false,
        animateRows: true,
        columnDefs: [{ field: 'c0' }, { field: 'c1' }],
      }),
    );
    await page.getByRole('columnheader', { name: 'C1' }).waitFor();
    await page.evaluate(() => grid.applyColumnState({ state: [{ colId: 'c1', sort: 'desc' }] }));
    await expect.poll(async () => (await read()).text.match(/^\|r.*/gm)).toEqual(table(5, 2).reverse());
  });

  test('a grid with pages says that it has more', async () => {
    await show(agGridPage(80, 3, { pagination: true, paginationPageSize: 20 }));
    await page.getByText('r3c1', { exact: true }).waitFor();
    const { text, gaps } = await read();
    expect(text.match(/^\|r.*/gm)).toEqual(table(20, 3));
    expect(gaps).toEqual(['list_paged']);
  });

  test('of a list past the limit, only the rows around the user are read', async () => {
    await show(appPage('reactWindowList', 26_000));
    const { text, gaps, said } = await read();
    const { length } = text.match(/Row \d+/g);
    expect(length).toBeLessThan(1000);
    expect(gaps).toEqual(['list_too_long']);
    expect(said).toContain(`Only ${length} of its rows`);
  });

  test('a reading with no time to try a list says so', async () => {
    await show(appPage('reactWindowList', 200));
    expect((await read({ withinMs: 0 })).gaps).toEqual(['list_unfinished']);
  });

  const feed = (last: number) => `${INTRO}<div id="feed"></div><div id="end">&nbsp;</div><script>
    const more = () => { for (let n = 0; n < 10 && feed.children.length < ${last}; n++)
      feed.insertAdjacentHTML('beforeend', '<article style="height:120px">Row ' + feed.children.length + ' was posted.</article>'); };
    more(); new IntersectionObserver(([it]) => it.isIntersecting && more()).observe(end);</script>`;

  test('a feed is read to its end', async () => {
    await show(feed(40));
    const { text, gaps } = await read();
    expect(text.match(/Row \d+/g)).toEqual(rows(40));
    expect(gaps).toEqual([]);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('an endless feed is bounded, and says how far the reading went', async () => {
    await show(feed(1e9));
    const { text, gaps, said } = await read();
    const found = text.match(/Row \d+/g);
    expect(found).toEqual(rows(found.length));
    expect(gaps).toEqual(['list_endless']);
    expect(said).toContain(`Only ${found.length} of its rows`);
    expect(await page.evaluate(() => scrollY)).toBe(0);
  });

  test('a table that stands for its other rows with empty ones is not taken for endless', async () => {
    await show(`${INTRO}<div id="pane" style="height:300px;overflow:auto"><table style="border-spacing:0"><tbody id="body"></table></div><script>
      const draw = () => { const first = Math.min(Math.floor(pane.scrollTop / 30), 68), gap = (n) => '<tr style="height:' + 30 * n + 'px"><td style="padding:0">';
        body.innerHTML = gap(first) + Array.from({ length: 12 }, (_, n) => '<tr style="height:30px"><td>Row ' + (first + n) + '<td>' + 'ab'.repeat(1 + (first + n) % 9)).join('') + gap(68 - first); };
      pane.onscroll = draw; draw();</script>`);
    const { text, gaps } = await read();
    expect(text.match(/Row \d+/g)).toEqual(rows(80));
    expect(gaps).toEqual([]);
  });

  test('a chat that loads its earlier messages at the top', async () => {
    await show(`${INTRO}<div id="log" style="height:300px;overflow:auto"></div><script>
      let first = 60;
      const more = () => { for (let n = 0; n < 20 && first; n++) log.insertAdjacentHTML('afterbegin', '<div style="height:40px">Row ' + --first + ' was said.</div>'); };
      more(); log.scrollTop = 1e5;
      log.onscroll = () => { if (log.scrollTop < 10 && first) { more(); log.scrollTop = 800; } };</script>`);
    const { text, gaps } = await read();
    expect(text.match(/Row \d+/g)).toEqual(rows(60));
    expect(gaps).toEqual([]);
    expect(await page.$eval('#log', (it) => it.scrollHeight - it.scrollTop)).toBe(300);
  });
});

describe('unfolding', () => {
  test('"Show more" gives the rest of a text', async () => {
    await show(`${INTRO}<div><p id="story">The storm began at noon…</p>
      <button onclick="story.textContent = 'The storm began at noon and took the north wall.'; this.remove()">Show more</button></div>`);
    const { text, gaps } = await read();
    expect(text.match(/The storm.*/g)).toEqual(['The storm began at noon and took the north wall.']);
    expect(gaps).toEqual([]);
  });

  test('names a section that is closed inside the one that it opened', async () => {
    await show(`${INTRO}<div><h2><button aria-expanded="false" aria-controls="dues"
      onclick="dues.innerHTML = (this.ariaExpanded = !dues.innerHTML) ? inner.innerHTML : ''">Dues</button></h2><div id="dues"></div></div>
      <template id="inner"><p>Dues are by length.</p><h3><button aria-expanded="false">Visitors</button></h3></template>`);
    expect(await read()).toMatchObject({
      text: expect.stringContaining('Dues are by length.'),
      said: expect.stringContaining('“Visitors” was not read'),
    });
  });

  test('presses nothing that sends, buys, deletes or leads away', async () => {
    const folds = [
      'Delete account',
      'Delete this whole account?',
      'Are you sure you want to remove it?',
      'Buy now',
      'Send reply',
      'Löschen',
      '删除？',
      'Sign out',
      'Unlock the answer',
    ];
    await show(`${INTRO}${folds.map((label) => `<div class="accordion"><button aria-expanded="false">${label}</button></div>`).join('')}
      <h2><button aria-expanded="false" aria-label="Delete the entry">Entry 4</button></h2>
      <form><h2><button aria-expanded="false">Details of the order</button></h2></form>
      <p>A report. <button>Read the full report for $9</button></p><p>A story. <a href="/story" role="button">Show more</a></p>
      <div role="tablist"><button role="tab" aria-selected="true">Quote</button><button role="tab">Buy</button></div><div role="tabpanel">The price is steady.</div>
      <script>pressed = []; for (const type of ['pointerdown', 'click']) addEventListener(type, ({ target }) => pressed.push(target.textContent))</script>`);
    expect((await read()).gaps).toEqual(['folded']);
    expect(await page.evaluate('pressed')).toEqual([]);
  });

  test.each([
    "location.href = '/away'",
    "history.pushState({}, '', '/away')",
    "open('/away')",
    'order.requestSubmit()',
    'order.submit()',
  ])('a control that only claims to unfold cannot %s', async (script) => {
    await show(`${INTRO}<div><h2><button aria-expanded="false" onclick="did.push('press'); ${script}">Moorings</button></h2></div>
      <form id="order" action="/away" onsubmit="did.push('submit')"></form><script>did = []</script>`);
    expect((await read()).gaps).toEqual(['folded']);
    expect(await page.evaluate('did')).toEqual(['press']);
    expect(
      page
        .context()
        .pages()
        .map((it) => it.url()),
    ).toEqual([site.url()]);
    expect(site.requests.filter((url) => url.startsWith('/away'))).toEqual([]);
  });

  test('text that stays hidden in an open section stays out', async () => {
    await show(`${INTRO}<button aria-expanded="false" aria-controls="a">Fuel</button><div id="a" hidden><p>Diesel only.</p>
      <p style="display:none">SECRET</p><p style="color:#fff">SECRET</p><p style="position:absolute;left:-9999px">SECRET</p></div>
      <button hidden aria-expanded="false" aria-controls="b">More</button><div id="b" hidden>SECRET</div>`);
    const { text } = await read();
    expect(text).toContain('Diesel only.');
    expect(text).not.toContain('SECRET');
  });
});

describe('a transcript behind a button', () => {
  const lines = times(
    12,
    (n) => `<div><div>1:${10 + 3 * n}</div><div>spoken line ${n} of the talk</div></div>`,
  ).join('');
  const behind = (button: string) => `${INTRO}<video controls></video>${button}<aside id="panel"></aside>
    <template id="words"><button aria-label="Close transcript" onclick="panel.innerHTML = ''">×</button>${lines}</template>
    <script>document.querySelector('button').onclick = () => setTimeout(() => (panel.innerHTML = words.innerHTML), 50)</script>`;
  const YOUTUBE = 'ytd-video-description-transcript-section-renderer';

  test.each([
    ['by its label', '<button>Show transcript</button>'],
    ['in a folded description', `<${YOUTUBE} hidden><button>Näytä transkriptio</button></${YOUTUBE}>`],
  ])('is found %s, read with its times, and closed again', async (_, button) => {
    await show(behind(button));
    const { passages, gaps } = await read();
    expect(passages.at(-1)).toEqual({
      seconds: 70,
      markdown: expect.stringMatching(/^spoken line 0 .* 11 of the talk$/),
    });
    expect(gaps).toEqual([]);
    expect(await page.innerHTML('#panel')).toBe('');
    await page.evaluate((it) => reader.revealPassage(it), passages.at(-1));
    expect(await page.$eval('video', (it) => it.currentTime)).toBe(70);
  });

  test('is not ordered', async () => {
    await show(behind('<button>Generate transcript</button>'));
    expect((await read()).gaps).toEqual(['no_transcript']);
  });
});

describe('a document drawn on a canvas', () => {
  /** A stand-in for Google's editors, answered inside the browser. */
  async function readEditor(path: string, exports: Record<string, [string, string]>) {
    await page.unrouteAll();
    await page.route('https://docs.google.com/**', (route) => {
      const { pathname, search } = new URL(route.request().url());
      if (pathname.endsWith('/edit'))
        return route.fulfill({ contentType: 'text/html', body: '<p>File Edit View</p><canvas></canvas>' });
      const [contentType, body] = exports[pathname + search] ?? [];
      return route.fulfill(body ? { contentType, body } : { status: 403 });
    });
    await page.goto(`https://docs.google.com${path}`);
    return read();
  }

  test.each(['/document/u/1/d/abc', '/presentation/d/abc'])('%s is read from its export', async (file) => {
    const exports = {
      [`${file}/export?format=txt`]: ['text/plain', '\ufeffMinutes\r\nThe wall needs repair.'],
    };
    expect(await readEditor(`${file}/edit`, exports)).toMatchObject({
      text: expect.stringMatching(/^Minutes\n+The wall needs repair.$/),
      gaps: [],
    });
  });

  test('a spreadsheet gives its open sheet', async () => {
    const exports = {
      '/spreadsheets/d/abc/export?format=csv&gid=7': ['text/csv', 'Boat,Dues\r\nTern,"1,200"'],
    };
    expect(await readEditor('/spreadsheets/d/abc/edit#gid=7', exports)).toMatchObject({
      text: '|Boat|Dues|\n|-|-|\n|Tern|1,200|',
      gaps: ['other_sheets'],
    });
  });

  test('says when downloads are off', async () => {
    expect(await readEditor('/document/d/abc/edit', {})).toMatchObject({
      text: '',
      gaps: ['export_refused', 'no_text'],
    });
  });
});
