import { expect, test } from 'vitest';
import { readHtml } from './html.ts';

const linesOf = (html) => readHtml(html).blocks.map(({ markdown }) => markdown);

test.each([
  '<table><tr><td>Kept</td></tr><tr MARK><td>Secret</td></tr></table>',
  '<table><thead MARK><tr><th>Secret</th></tr></thead><tr><td>Kept</td></tr></table>',
  '<table><tr><td>Kept</td><td MARK>Secret</td></tr></table>',
  '<table><tr><td>Kept</td><td><span MARK>Secret</span></td></tr></table>',
  '<table><tr><td><a href="/">Kept<span MARK>Secret</span></a></td></tr></table>',
  '<table><caption MARK>Secret</caption><tr><td>Kept</td></tr></table>',
  '<table><tr><td>Kept</td><td><script MARK>Secret</script><style>Secret</style></td></tr></table>',
  '<ul><li>Kept</li><li MARK>Secret</li></ul>',
  '<pre><code>Kept<span MARK>Secret</span></code></pre>',
  '<title>Page</title><h2><span>Kept<i MARK>Secret</i></span></h2>',
  '<summary><button>Kept</button><button MARK>Secret</button></summary>',
  '<main>Kept<button aria-expanded="false" MARK>Secret</button></main>',
  '<h1>Kept<span MARK>Secret</span></h1>',
  '<div MARK><h1>Secret</h1></div><h1>Kept</h1>',
  '<svg MARK><title>Secret</title></svg><template><h1>Secret</h1></template>Kept',
])('what is ignored or hidden is left out of %s', (html) => {
  for (const mark of ['data-sidelong-ignore', 'hidden', 'style="display: none"']) {
    const read = JSON.stringify(readHtml(html.replace('MARK', mark)));
    expect(read).toContain('Kept');
    expect(read).not.toContain('Secret');
  }
});

test('a title or a whole page can be ignored, but a page that hides until it has loaded is read', () => {
  expect(readHtml('<title data-sidelong-ignore>Secret</title><h1>Kept</h1>').title).toBe('Kept');
  expect(linesOf('<main data-sidelong-ignore>Secret</main>')).toEqual([]);
  expect(linesOf('<body data-sidelong-ignore><main>Secret</main></body>')).toEqual([]);
  expect(readHtml('<html hidden><title>Page</title><main>Kept</main></html>')).toMatchObject({
    title: 'Page',
    blocks: [{ markdown: 'Kept' }],
  });
});

test('cells stay in the columns where a visitor sees them, and an icon keeps its name', () => {
  expect(
    linesOf(`<table>
      <tr data-sidelong-ignore><td rowspan=2>Secret</td><td>Secret</td><td>Secret</td></tr>
      <tr><td>a</td><td rowspan=2>b</td></tr>
      <tr hidden><td>Secret</td></tr>
      <tr><td data-sidelong-ignore>Secret</td><td hidden>Secret</td><td><i class=sr-only>Yes</i></td></tr>
    </table>`),
  ).toEqual(['||a|b|', '||Yes|b|']);
});

test.each([
  ['<tr><td></td><th>Free</th><th>Pro</th></tr>', '||Free|Pro|'],
  ['<thead><tr><td>&nbsp;</td><th>Free</th><th>Pro</th></tr></thead>', '||Free|Pro|'],
  ['<thead><tr><td>Plan</td><td>Free</td><td>Pro</td></tr></thead>', '|Plan|Free|Pro|'],
  ['<tr><th>Plan</th><th>Free</th><td></td></tr>', '|Plan|Free||'],
  ['<tr><th colspan=3>Plans</th></tr>', '|Plans|Plans|Plans|'],
  ['<tr><th>Storage</th><td></td><td></td></tr>', '||||'],
  ['<tr><th>Storage</th><td>1 GB</td><td>9 GB</td></tr>', '||||'],
])('the columns under %s are named %s', (first, names) => {
  const { blocks } = readHtml(`<table>${first}<tr><th>Seats</th><td>1</td><td>5</td></tr></table>`);
  expect(blocks.at(-1)).toEqual({ markdown: '|Seats|1|5|', head: `${names}\n|-|-|-|` });
});

test('a caption comes before its table', () => {
  expect(linesOf('<table><caption>Winter fares</caption><tr><td>£9</td></tr></table>')).toEqual([
    'Winter fares',
    '|£9|',
  ]);
});

test('a minified page reads as it does with all its tags', () => {
  const whole = `<html><head><title>Fares</title></head><body><p>Prices.</p><table><caption>Winter</caption>
    <colgroup><col></colgroup><thead><tr><th>Route</th><th>Fare</th></tr></thead>
    <tbody><tr><td>North</td><td>£9</td></tr></tbody></table><dl><dt>Dogs</dt><dd>Free</dd></dl></body></html>`;
  const minified = whole.replace(/<\/(?!title|table|dl)\w+>|<(?:body|tbody)>(?!<tr)/g, '');
  expect(linesOf(minified)).toEqual(['Prices.', 'Winter', '|North|£9|', 'Dogs', 'Free']);
  expect(readHtml(minified)).toEqual(readHtml(whole));
});

test.each(['0', '60', '999'])('a cell that spans %s rows ends with its group of rows', (span) => {
  const lines = linesOf(`<table><tbody><tr><td rowspan=${span}>North<td>1${'<tr><td>2'.repeat(59)}
    <tbody><tr><td>South<td>3</table>`);
  expect(lines.slice(-2)).toEqual(['|North|2|', '|South|3|']);
});

test('what a page offers crawlers is read, and its detour for browsers without scripts is not taken', () => {
  expect(
    readHtml(`<noscript><meta http-equiv=refresh content="0;url=/enable-scripts"></noscript>
      <body><noscript><p>Turn scripts on.</p><main>First post</main></noscript>`),
  ).toMatchObject({ blocks: [{ markdown: 'First post' }], links: [] });
});
