import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { openIndex } from '../../lib/features/site-search/files/open.ts';
import { asText, searchIndex } from '../../lib/features/site-search/search.ts';
import { listen } from '../../tests/servers/listen.ts';
import { makePdf } from '../../tests/support/pdf.ts';
import { run } from '../run.ts';

const page = (title, body, head = '') =>
  `<!doctype html><title>${title}</title>${head}<nav><a href="/">Timetable</a></nav><p>Sailing since 1901.</p>${body}<footer>Imprint</footer>`;

function write(folder, files) {
  for (const [path, data] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), data);
  }
}

function folderOf(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'sidelong-index-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  write(folder, files);
  return folder;
}

async function index(...args) {
  const lines = [];
  const code = await run(['index', ...args], {
    log: (line) => lines.push(line),
    error: (line) => lines.push(line),
  });
  return { code, said: lines.join('\n') };
}

async function serve(handle) {
  const server = await listen(handle);
  onTestFinished(server.close);
  return server;
}

/** Searches the index in `out`, served at `at`. Addresses come back as paths. */
async function searcher(out, at = '/search/') {
  const { origin } = await serve((request, response) => {
    const path = join(out, request.url.slice(at.length).split('?')[0]);
    if (existsSync(path)) response.end(readFileSync(path));
    else response.writeHead(404).end();
  });
  const files = await openIndex(at, `${origin}/somewhere/deep/`);
  return async (query) =>
    (await searchIndex(files, query)).hits
      .map(asText)
      .map((hit) => ({ ...hit, url: hit.url.replace(origin, '') }));
}

const snapshot = (out) =>
  Object.fromEntries(
    readdirSync(out, { recursive: true })
      .filter((path) => statSync(join(out, path)).isFile())
      .map((path) => [path, statSync(join(out, path)).ino]),
  );

const SITE = {
  'index.html': page('Home', '<p>The harbour office opens at nine.</p>'),
  'fares & more/index.html': page(
    'Fares',
    '<h2>Tickets<a class="headerlink">¶</a></h2><table><tr><th>Route<th>Kind<th>Fare<tr><td rowspan=2>Skye<td>Single<td>£9<tr><td>Return<td><s>£18</s> £16</table>',
  ),
  'pets.html': Buffer.from(
    page(
      'Pets',
      '<p>Dogs may travel in the café, if accompanied.</p><p hidden>Zebras too.</p>',
      '<meta charset=windows-1252>',
    ),
    'latin1',
  ),
  'ja.html': page('案内', '<p>自転車は無料で持ち込めます。</p>'),
  'guide.md': '---\ntitle: Cycling\n---\n# Bicycles\n\nTandems need a **reservation**.\n',
  'rules.pdf': Buffer.from(makePdf([['Introduction to the rules.'], ['Kayaks are stowed on the car deck.']])),
  'broken.pdf': 'Not a PDF.',
  'print.html': page(
    'Home, printed',
    '<p>A printable lighthouse.</p>',
    '<link rel=canonical href="https://ferry.example/docs/pets.html">',
  ),
  'draft.html': page('Draft', '<p>A secret submarine.</p>', '<meta name=ROBOTS content="NoIndex">'),
  'staff/pay.html': page('Pay', '<p>The payroll.</p>'),
  'robots.txt': 'User-agent: *\nDisallow: /staff/',
};

test('a folder of HTML, Markdown and PDFs is searched under a sub-path, less what is private, repeated or a copy', async () => {
  const site = folderOf(SITE);
  const out = join(site, 'assets/search');
  const { code, said } = await index(site, '--out', out);
  expect([code, said]).toEqual([
    0,
    expect.stringMatching(/Could not read \/broken\.pdf: .*not a PDF.*Indexed 6 pages/s),
  ]);

  const search = await searcher(out, '/docs/assets/search/');
  const first = async (query) => (await search(query))[0];
  expect(await first('When does the office open?')).toEqual({
    url: '/docs/',
    title: 'Home',
    text: 'The harbour office opens at nine.',
  });
  expect(await first('return fare to Skye')).toMatchObject({
    url: '/docs/fares%20%26%20more/',
    text: expect.stringContaining('Skye\tReturn\t~~£18~~ £16'),
  });
  expect(await first('Can my dog come?')).toMatchObject({
    text: 'Dogs may travel in the café, if accompanied.',
  });
  expect(await first('自転車を持ち込めますか')).toMatchObject({ url: '/docs/ja.html' });
  expect(await first('tandem')).toEqual({
    url: '/docs/guide.md',
    title: 'Cycling',
    text: 'Tandems need a reservation.',
  });
  expect(await first('Where do kayaks go?')).toMatchObject({
    url: '/docs/rules.pdf#page=2',
    title: 'rules.pdf',
  });
  for (const typo of ['rservation', 'resrevation', 'tamdems'])
    expect((await first(typo)).title).toBe('Cycling');
  for (const word of [
    'zebras',
    'lighthouse',
    'submarine',
    'payroll',
    'timetable',
    'imprint',
    'sailing',
    '',
    '?!',
  ])
    expect(await search(word)).toEqual([]);
});

test('a second run rewrites only what changed, and a failed one nothing', async () => {
  const words = (n) => Array.from({ length: 150 }, (_, i) => `w${n}x${i}`).join(' ');
  const site = folderOf(
    Object.fromEntries(
      Array.from({ length: 200 }, (_, n) => [`${n}.html`, `<p>${n ? words(n) : 'Old words'}</p>`]),
    ),
  );
  const out = folderOf({ 'mine.txt': 'Kept.' });
  await index(site, '--out', out);
  const before = snapshot(out);
  await index(site, '--out', out);
  expect(snapshot(out)).toEqual(before);

  rmSync(join(site, '0.html'));
  write(site, { '150b.html': '<p>Newcomer</p>' });
  await index(site, '--out', out);
  const after = snapshot(out);
  expect(
    Object.keys(after).filter((path) => path.startsWith('text') && after[path] !== before[path]),
  ).toEqual(['text/0.bin']);
  // Three words, and the two names that stand in for titles.
  const shards = Object.keys(after).filter((path) => path.startsWith('terms'));
  expect(shards).toHaveLength(16);
  expect(shards.filter((path) => after[path] !== before[path]).length).toBeLessThanOrEqual(5);
  const search = await searcher(out);
  expect([await search('old'), await search('newcomer')]).toMatchObject([[], [{ url: '/150b.html' }]]);

  expect(await index(folderOf(), '--out', out)).toMatchObject({
    code: 1,
    said: expect.stringContaining('nothing was written'),
  });
  expect(snapshot(out)).toEqual(after);
});

test('wrong usage, and a folder with someone else’s index.json, are refused', async () => {
  const site = folderOf({ ...SITE, 'index.json': '{"mine": true}' });
  for (const args of [[site], [join(site, 'none'), '--out', site], [site, '--out', site]])
    expect((await index(...args)).code).toBe(2);
  expect(readFileSync(join(site, 'index.json'), 'utf8')).toBe('{"mine": true}');
});

test('a crawl follows the sitemap and links within the origin, obeys robots, and keeps a page that fails for now', async () => {
  const elsewhere = [];
  const other = await serve((request, response) => response.end(String(elsewhere.push(request.url))));
  const links = [
    'a?utm_source=x#top',
    'moved',
    'away',
    'staff/pay',
    'missing',
    'flaky',
    'unlisted',
    `${other.origin}/x`,
    'http://[',
  ];
  const pages = {
    '/robots.txt': 'User-agent: *\nDisallow: /staff/\nSitemap: https://ferry.example/maps.xml',
    '/maps.xml': '<sitemapindex><sitemap><loc>https://ferry.example/pages.xml</loc></sitemap></sitemapindex>',
    '/pages.xml': '<urlset><url><loc>https://ferry.example/orphan</loc></url></urlset>',
    '/': `<p>Welcome aboard.</p>${links.map((link) => `<a href="${link}">x</a>`).join('')}`,
    '/a': '<p>Anchors</p>',
    '/b': '<p>Buoys</p>',
    '/orphan': '<p>Oars</p>',
    '/flaky': '<p>Flags</p>',
    '/unlisted': '<p>Umbrellas</p>',
  };
  const asked = [];
  const site = await serve(({ url }, response) => {
    asked.push(url);
    const location = { '/moved': '/b', '/away': other.origin }[url];
    const status = location ? 302 : typeof pages[url] === 'string' ? 200 : (pages[url] ?? 404);
    const headers = {
      'content-type': 'text/html',
      ...(location && { location }),
      ...(url === '/unlisted' && { 'x-robots-tag': 'noindex' }),
    };
    response.writeHead(status, headers).end(String(pages[url]));
  });
  const out = folderOf();
  const urlsOf = async () =>
    (await (await searcher(out))('anchors buoys oars flags umbrellas')).map(({ url }) => url).sort();

  expect((await index(site.origin, '--out', out)).said).toContain('Could not read /missing: HTTP 404');
  expect(await urlsOf()).toEqual(['/a', '/b', '/flaky', '/orphan']);
  expect([elsewhere, asked.filter((url) => /staff|utm/.test(url))]).toEqual([[], []]);

  Object.assign(pages, { '/flaky': 503, '/b': 410 });
  expect((await index(site.origin, '--out', out)).said).toContain('Could not read /flaky: HTTP 503');
  expect(await urlsOf()).toEqual(['/a', '/flaky', '/orphan']);

  await site.close();
  expect(await index(site.origin, '--out', out)).toMatchObject({
    code: 1,
    said: expect.stringContaining('could not be reached'),
  });
  expect(await urlsOf()).toEqual(['/a', '/flaky', '/orphan']);
});

/** Crawls from `start`, and gives the paths that were indexed. Each page has its own text, and these headers. */
async function crawled(start, pages, headers = {}) {
  const { origin } = await serve(({ url }, response) => {
    response.writeHead(url in pages ? 200 : 404, { 'content-type': 'text/html', ...headers[url] });
    response.end(`<p>Ferries at ${url}</p>${pages[url]}`);
  });
  const out = folderOf();
  if ((await index(origin + start, '--out', out)).code) return [];
  return (await (await searcher(out))('ferries')).map(({ url }) => url).sort();
}

test.each([
  ['index, follow, max-image-preview:none', ['/', '/next']],
  ['Max-Image-Preview: none', ['/', '/next']],
  ['max-image-preview:none, noindex', ['/next']],
  ['max-snippet:-1,nofollow', ['/']],
  ['noindex nofollow', []],
  ['sidelong: NONE', []],
])('the robots rule "%s" leaves %j, in a tag and in a header', async (rule, paths) => {
  const pages = { '/': '<a href="/next">x</a>', '/next': '' };
  const tag = `<meta name=robots content="${rule}">`;
  expect(await crawled('/', { ...pages, '/': tag + pages['/'] })).toEqual(paths);
  expect(await crawled('/', pages, { '/': { 'x-robots-tag': rule } })).toEqual(paths);
});

test('a crawl of /docs stays out of folders whose names only start so', async () => {
  const others = ['/docs/a', '/docs?page=2', '/docs-internal/', '/docs2'];
  const pages = {
    ...Object.fromEntries(others.map((path) => [path, ''])),
    '/docs': others.map((path) => `<a href="${path}">x</a>`).join(''),
  };
  expect(await crawled('/docs', pages)).toEqual(['/docs', '/docs/a', '/docs?page=2']);

  const { origin } = await serve(({ url }, response) =>
    response.writeHead(url === '/docs' ? 302 : 404, { location: '/docs2' }).end(),
  );
  expect((await index(`${origin}/docs`, '--out', folderOf())).said).toContain('/docs2. Start there.');
});
