import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { textFragmentUrl } from '../../lib/features/reading/content/text-fragment.ts';
import { startSite } from '../servers/site-server.ts';
import { bundle } from '../support/bundle.ts';
import { launchChromium } from '../support/chromium.ts';

let served = 0;

const [browser, site, other] = await Promise.all([
  launchChromium(),
  startSite(),
  startSite({ '/': '<p>Foreign' }),
]);
const page = await browser.newPage();
await page.addInitScript(await bundle('lib/features/reading/this-page/document.ts', 'reader'));
afterAll(() => Promise.all([browser.close(), site.close(), other.close()]));

async function show(body: string, type?: string, path = `/${++served}`) {
  site.pages[path] = type
    ? { body, headers: { 'content-type': type } }
    : `<!doctype html><title>Tides</title>${body}`;
  await page.goto(site.url(path));
}
const readAgain = (scope = 'main') => page.evaluate((scope) => reader.readDocument({ scope }), scope);
async function read(body: string, type?: string, path?: string) {
  await show(body, type, path);
  const content = await readAgain();
  const passages = content.passages.map(({ markdown }) => markdown);
  return { content, passages, text: passages.join('\n\n'), gaps: content.gaps.map(({ code }) => code) };
}
const many = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n)).join('');
const paragraph = (n: number) =>
  `<p>Paragraph ${n} tells how the moon pulls the sea into two bulges while the earth turns beneath them, day after day, on every coast.</p>`;
const article = `<h1>Tides</h1>${many(14, paragraph)}`;
const links = (word: string) => many(6, (n) => `<div><a href="/${word}${n}">${word} ${n}</a></div>`);

describe('Markdown', () => {
  test('keeps headings, lists, quotes, code and links', async () => {
    const { passages } = await read(`<h1>Tides</h1>
      <p>See <a href="/moon_(rock)?utm_source=x">the <code>moon</code></a>, <a href="#top">above</a>, 10<sup>3</sup> and <s>$5</s> $4.</p>
      <ol start="3"><li>Three<ul><li>Inner</li></ul></li><li><p>Four</p></li></ol>
      <blockquote><p>Quoted.</p></blockquote>
      <pre><code class="language-js"><span style="user-select:none">1 </span>if (a) {\n  <b class="comment">b();</b>\n}</code></pre>
      <p># [not](a-link) <span style="margin-right:8px">2025</span><span>2h</span> <b>Java</b><i>Script</i></p>`);
    expect(passages).toEqual([
      `# Tides\nSee [the \`moon\`](${site.url('/moon_%28rock%29')}), above, 10^3 and ~~$5~~ $4.`,
      '3. Three\n   - Inner\n4. Four\n> Quoted.',
      '```js\nif (a) {\n  b();\n}\n```',
      '\\# [not\\](a-link) 2025 2h JavaScript',
    ]);
  });

  test('lines up spanning cells, and reads ARIA grids as tables', async () => {
    const { passages } = await read(`<table><tr><th>Port<th>Tide<th>Height
      <tr><td rowspan="2">Brest<td>High<td>7|8<tr><td>Low<td>1<tr><td colspan="2">Mean<td>4</table>
      <div role="grid"><div role="row"><span role="gridcell">Ann</span><span role="gridcell">Paid</span></div></div>`);
    expect(passages).toEqual([
      '|Port|Tide|Height|\n|-|-|-|\n|Brest|High|7\\|8|\n|Brest|Low|1|\n|Mean|Mean|4|',
      '|||\n|-|-|\n|Ann|Paid|',
    ]);
  });

  test('repeats the header in each part of a long table', async () => {
    const { passages, text } = await read(
      `<table><tr><th>Day<th>Height${many(200, (n) => `<tr><td>Day ${n}<td>${n} cm`)}`,
    );
    expect(passages.length).toBeGreaterThan(3);
    expect(passages.length).toBeLessThan(10);
    for (const passage of passages) expect(passage).toMatch(/^\|Day\|Height\|\n\|-\|-\|\n\|Day \d/);
    expect(text.match(/ cm/g)).toHaveLength(200);
  });

  test('reads a page laid out with a table as text', async () => {
    const { text } = await read(`<table><tr><td>Side<td>${article}</table>`);
    expect(text).toContain('# Tides\nParagraph 0');
  });

  test('reads a drawn formula by its source', async () => {
    const { text } =
      await read(`<p>So <span class="katex"><span style="position:absolute;clip:rect(1px,1px,1px,1px)"><math><semantics>
<mi>x</mi><annotation>x^2</annotation></semantics></math></span><span>x2</span></span> grows.`);
    expect(text).toBe('So x^2 grows.');
  });

  test('splits a huge paragraph between sentences', async () => {
    const whole = many(300, (n) => `Sentence number ${n} is here. `).trim();
    const { passages } = await read(`<p>${whole}`);
    expect(passages.join(' ')).toBe(whole);
    for (const passage of passages) expect(passage).toMatch(/^Sentence.{300,1200}\.$/);
  });
});

describe('main content', () => {
  test('leaves out the frame of the site, which the whole text has', async () => {
    const { text } = await read(`<header>${links('Clutter')}</header><main>${article}
      <div class="shareBar">${links('Clutter')}</div><section><h2>Related posts</h2>${links('Clutter')}</section>
      <section id="cookies"><h2>Cookies</h2><p>A section on cookies.</section></main><footer>Clutter footer</footer>
      <div role="dialog" style="position:fixed;top:0;height:300px">Clutter: we use cookies.<button>OK</button></div>`);
    expect(text).not.toContain('Clutter');
    expect(text.match(/Paragraph/g)).toHaveLength(14);
    expect(text).toContain('A section on cookies.');
    expect(JSON.stringify(await readAgain('all'))).toContain('Clutter footer');
  });

  test('tells a side column and a fixed bar by layout alone', async () => {
    const cards = many(20, (n) => `<div><a href="/p${n}">A fine boat, number ${n}</a> $${n}</div>`);
    const body = `<div id="a"><div id="b"><h1>Tides</h1>${cards}</div><div id="c">${links('Side')}</div></div><div id="d">Bar</div>`;
    expect((await read(body)).text).toMatch(/Side.*Bar/s);
    const { text } = await read(
      `<style>#a{display:flex}#b{flex:1}#c{width:200px}#d{position:fixed;bottom:0}</style>${body}`,
    );
    expect(text).not.toMatch(/Side|Bar/);
    expect(text.match(/A fine boat/g)).toHaveLength(20);
  });

  test('keeps the cards of a listing, whatever they are called', async () => {
    const card = (n) => `<div class="ad-card"><header><h2>Boat ${n}</h2></header>${paragraph(n)}</div>`;
    const { text } = await read(`<h1>Tides</h1>${many(9, card)}`);
    expect(text.match(/## Boat \d\nParagraph/g)).toHaveLength(9);
  });

  test('tells suggestions that outweigh a description from a listing', async () => {
    const under = (heading) =>
      read(
        `<h1>Tides</h1>${many(2, paragraph)}<div><h2>${heading}</h2>${many(4, (n) => paragraph(10 + n))}</div>`,
      );
    expect((await under('Similar items')).text).not.toContain('Paragraph 10');
    expect((await under('Latest posts')).text).toContain('Paragraph 13');
  });

  test('keeps the dialog that the user has open', async () => {
    const { text } =
      await read(`<main>${article}</main><dialog><div class="modal-body">Order 17 ships Friday</div></dialog>
      <script>document.querySelector('dialog').showModal()</script>`);
    expect(text).toContain('Order 17 ships Friday');
  });

  test('says that it left out comments, and keeps those of a discussion with their authors', async () => {
    const comment = (n) =>
      `<div><a href="/ann">Ann</a><p>Remark ${n} about the sea.</p><a href="/r${n}">Reply</a></div>`;
    const body = `<main>${article}<div id="comment-list">${many(5, comment)}</div></main>`;
    expect(await read(body)).toMatchObject({
      text: expect.not.stringContaining('Remark'),
      gaps: ['comments_left_out'],
    });
    const thread = await read(body, undefined, '/forum/1');
    expect(thread.gaps).toEqual([]);
    expect(thread.text.match(/Ann\b/g)).toHaveLength(5);
    expect(thread.text).not.toContain('Reply');
  });

  test("keeps a product's price and specifications, wherever they stand", async () => {
    const specs = many(6, (n) => `<div>Part ${n}: ${n} kg</div>`);
    const { text } = await read(
      `<div>${article}</div><div class="sidebar"><p>$129.00</p><button>Add to cart</button></div>
      <div><h2>Specifications</h2>${specs}</div><div>${links('Clutter')}</div>`,
    );
    expect(text).toContain('$129.00');
    expect(text.match(/Part \d/g)).toHaveLength(6);
  });

  test('drops clutter that nothing marks, by its looks', async () => {
    const teaser = (n) =>
      `<div><a href="/t${n}">A storm closes harbour number ${n}</a><div>${n} hours ago</div></div>`;
    const { text } = await read(`<div>${article}</div><div>${many(12, teaser)}</div>`);
    expect(text.match(/Paragraph/g)).toHaveLength(14);
    expect(text).not.toContain('A storm');
  });

  test('says that it kept only the first reviews', async () => {
    const { text, gaps } = await read(
      `<h1>Tides</h1>${many(4, paragraph)}<div class="reviews">${many(30, (n) => paragraph(100 + n))}</div>`,
    );
    expect(text).toContain('Paragraph 100');
    expect(text).not.toContain('Paragraph 129');
    expect(gaps).toEqual(['reviews_left_out']);
  });
});

describe('what people see', () => {
  test('leaves out hidden text, secrets and its own interface, and changes nothing', async () => {
    const styles = [
      'display:none',
      'visibility:hidden',
      'opacity:0',
      'font-size:0',
      'color:transparent',
      'color:#fff',
      'color:#123;background:#123',
      'position:absolute;left:-9999px',
      'position:absolute;top:-9999px',
      'position:absolute;left:9999px',
      'position:fixed;left:100%',
      'margin-left:-9999px;width:100px',
      'position:absolute;clip:rect(0,0,0,0)',
      'clip-path:inset(50%)',
      'width:1px;height:1px;overflow:hidden',
      'max-height:0;overflow:hidden',
      'transform:scale(0)',
      'text-indent:-9999px',
      'content-visibility:hidden',
    ];
    await show(`<p>Shown.</p>${styles.map((style) => `<div style="${style}">SECRET ${style}</div>`).join('')}
      <span style="position:absolute;left:-999px">SECRET</span><noscript>SECRET</noscript><template>SECRET</template><!-- SECRET -->
      <input type="password" value="SECRET"><input autocomplete="current-password" value="SECRET"><input type="hidden" value="SECRET">
      <input name="cardNumber" value="SECRET"><input aria-label="Passwort" value="SECRET"><input name="client_secret" value="SECRET">
      <input value="4242 4242 4242 4242"><select autocomplete="cc-exp-month"><option>SECRET</select><div contenteditable aria-label="CVC">SECRET</div>
      <input style="-webkit-text-security:disc" value="SECRET"><img alt="SECRET"><div data-sidelong>SECRET</div><sidelong-chat>SECRET</sidelong-chat>`);
    await page.evaluate(() => {
      window.changes = 0;
      new MutationObserver(() => window.changes++).observe(document, {
        subtree: true,
        childList: true,
        attributes: true,
      });
    });
    for (const scope of ['main', 'all'])
      expect((await readAgain(scope)).passages).toEqual([{ markdown: 'Shown.' }]);
    expect(await page.evaluate(() => window.changes)).toBe(0);
  });

  test('keeps what only looks hidden', async () => {
    await show(`<body style="height:0;overflow:hidden"><div style="visibility:hidden"><p style="visibility:visible">one</div>
      <div style="font-size:0"><p style="font-size:16px">two</div><div style="display:contents">three</div>
      <div style="position:relative"><img style="position:absolute"><p style="color:#fff">four</div>
      <p style="color:transparent;background:linear-gradient(red,blue);background-clip:text">five</p>
      <div id="pane" style="height:50px;overflow:auto"><p>six<p style="margin-top:3000px">seven</div>
      <details><summary>eight</summary>nine</details><div style="height:0"><p style="float:left">ten</div>
      <p style="margin-top:2000px;opacity:0;transition:opacity 1s">eleven</p>
      <input value="twelve"><select><option>no<option selected>thirteen</select><script>pane.scrollTop = 3000</script>`);
    const text = await page.evaluate(async () =>
      reader.toPlainText(await reader.readDocument({ scope: 'all' })),
    );
    expect(text.split(/\s+/).join(' ')).toBe(
      'one two three four five six seven eight nine ten eleven twelve thirteen',
    );
  });

  test('falls back to the markup only when next to nothing is rendered, and says so', async () => {
    const veiled = await read(`<body style="display:none">${article}<input type="password" value="SECRET">`);
    expect(veiled).toMatchObject({ text: expect.stringContaining('Paragraph 13'), gaps: ['markup_only'] });
    expect(veiled.text).not.toContain('SECRET');
    expect(await read(`<p>A short page that shows itself.<div hidden>${paragraph(1)}</div>`)).toMatchObject({
      text: 'A short page that shows itself.',
      gaps: [],
    });
  });

  test('reports a canvas and an embedded file', async () => {
    const { gaps } = await read(`${article}<canvas width="1200" height="700"></canvas>
      <object type="application/pdf" width="300" height="300" style="display:block"></object>`);
    expect(gaps).toEqual(['canvas', 'embedded_file']);
  });

  test('stops at its limits and says so', async () => {
    const { text, gaps } = await read(`${paragraph(1)}<div id="deep"></div><p>After.<script>
      let at = deep; for (let i = 0; i < 700; i++) at = at.appendChild(document.createElement('span')); at.append('Deep')</script>`);
    expect(gaps).toEqual(['too_large']);
    expect(text).toMatch(/coast\.\n\nAfter\.$/);
  });

  // Each page holds html, head and body, and the nesting counts html and body.
  test.each([
    [
      'levels',
      600,
      (count) => {
        let at = document.body;
        for (let level = 2; level < count; level++) at = at.appendChild(document.createElement('span'));
        at.append('The end');
      },
    ],
    [
      'elements',
      250_000,
      (count) => {
        document.body.innerHTML = `${'<meta>'.repeat(count - 4)}<p>The end</p>`;
      },
    ],
    [
      'characters',
      5_000_000,
      (count) => {
        document.body.innerHTML = `<textarea>${'The end'.padStart(count, 'a')}</textarea>`;
      },
    ],
  ])('reads %s up to %i, and not one more', async (_, limit, build) => {
    const readWith = async (count) => {
      await show('');
      await page.evaluate(build, count);
      return page.evaluate(async () => {
        const { passages, gaps } = await reader.readDocument({ scope: 'all' });
        return {
          whole: passages.some(({ markdown }) => markdown.endsWith('end')),
          gaps: gaps.map(({ code }) => code),
        };
      });
    };
    expect(await readWith(limit)).toEqual({ whole: true, gaps: [] });
    expect(await readWith(limit + 1)).toEqual({ whole: false, gaps: expect.arrayContaining(['too_large']) });
  });
});

describe('shadow roots and frames', () => {
  test('follows slots, and enters closed roots only with an opener', async () => {
    const { text } =
      await read(`<div><template shadowrootmode="open">A <slot name="b"></slot> C</template><b slot="b">B</b>unslotted</div>
      <div id="shut"></div><script>root = shut.attachShadow({ mode: 'closed' }); root.append('Closed')</script>`);
    expect(text).toBe('A B C');
    const opened = await page.evaluate(() =>
      reader.readDocument({ scope: 'main', openShadow: (it) => (it === shut ? root : it.shadowRoot) }),
    );
    expect(opened.passages).toEqual([{ markdown: 'A B C\nClosed' }]);
  });

  test('reads same-origin frames in place and names the others', async () => {
    const { text, content } = await read(`<main>${article}</main><iframe srcdoc="<p>Framed."></iframe>
      <iframe title="Map" src="${other.url()}"></iframe><iframe hidden srcdoc="SECRET"></iframe>`);
    expect(text).toMatch(/coast\.\n\nFramed\.$/);
    expect(content.gaps).toEqual([
      {
        code: 'frame_unreachable',
        message: `An embedded frame could not be read: "Map" from 127.0.0.1:${other.port}.`,
      },
    ]);
  });
});

describe('other kinds of tab', () => {
  test('plain text, JSON, XML and Markdown', async () => {
    expect((await read('# one\ntwo', 'text/plain')).passages).toEqual(['\\# one\ntwo']);
    expect((await read('[{"id":12345678901234567890},{"a":"},"}]', 'application/json')).passages).toEqual([
      '```json\n[{"id":12345678901234567890},\n{"a":"},"}]\n```',
    ]);
    expect((await read('<feed><a>1</a></feed>', 'text/xml')).passages).toEqual([
      '```\n<feed><a>1</a></feed>\n```',
    ]);
    expect((await read('# Hi\n\n```sh\na\n\nb\n```\nBye', 'text/plain', '/a.md')).passages).toEqual([
      '# Hi',
      '```sh\na\n\nb\n```',
      'Bye',
    ]);
  });

  test('captions, without switching them on, and a citation seeks', async () => {
    site.pages['/en.vtt'] =
      'WEBVTT\n\nintro\n01:05.000 --> 01:07.000\n<v Ann>Sea &amp; <i>moon</i>\n\n01:07.000 --> 01:09.000\nat work.';
    const { content } = await read(
      '<h1>Tides</h1><video controls><track kind="captions" src="/en.vtt"></video>',
    );
    expect(content).toMatchObject({
      passages: [{}, { markdown: 'Ann: Sea & moon at work.', seconds: 65 }],
      gaps: [],
    });
    expect(await page.evaluate((it) => reader.revealPassage(it), content.passages[1])).toBe(true);
    expect(await page.$eval('video', (it) => [it.textTracks[0].mode, it.currentTime])).toEqual([
      'disabled',
      65,
    ]);
  });

  test('the captions of five videos, and word of a sixth', async () => {
    site.pages['/said.vtt'] = {
      body: 'WEBVTT\n\n00:01.000 --> 00:02.000\nHigh water.',
      headers: { 'content-type': 'text/vtt' },
    };
    const videos = (count) =>
      many(count, () => '<video controls><track kind="captions" src="/said.vtt"></video>');
    const passages = Array(5).fill('High water.');
    expect(await read(videos(5))).toMatchObject({ passages, gaps: [] });
    expect(await read(videos(6))).toMatchObject({ passages, gaps: ['no_transcript'] });
  });

  test('a transcript beside the video, or word that there is none', async () => {
    const video = `<main>${article}<video controls></video></main>`;
    const lines = many(9, (n) => `<div><div>0:${10 + n}</div><div>spoken line ${n}</div></div>`);
    const { content } = await read(`${video}<aside>${lines}</aside>`);
    expect(content.passages.at(-1)).toEqual({
      seconds: 10,
      markdown: expect.stringMatching(/^spoken line 0 .* 8$/),
    });
    expect(content.gaps).toEqual([]);
    expect((await read(video)).gaps).toEqual(['no_transcript']);
    expect((await read(`${article}<video muted loop></video>`)).gaps).toEqual([]);
  });
});

describe('revealing a passage', () => {
  const reveal = (passage) => page.evaluate((it) => reader.revealPassage(it), passage);
  const highlighted = (frame = page) =>
    frame.evaluate(() => {
      const ranges = [...(CSS.highlights.get('sidelong-passage') ?? [])];
      const top = ranges[0]?.getBoundingClientRect().top;
      return {
        text: ranges.join(''),
        id: ranges[0]?.startContainer.parentElement.id,
        inView: top >= 0 && top < innerHeight,
      };
    });
  const far = '<div style="height:3000px"></div>';

  test('finds every passage again after a reload', async () => {
    const { content } =
      await read(`${article}<ul><li>Ebb <a href="/e">and</a> <code>flow</code><li>10<sup>3</sup> <input value="x"></ul>
      <table><tr><th>Day<th>Height${many(99, (n) => `<tr><td>Day ${n}<td>${n} cm`)}</table><pre>a = [1](2)\n  b</pre>`);
    await page.reload();
    for (const passage of content.passages) {
      expect(await reveal(passage), passage.markdown).toBe(true);
      expect((await highlighted()).inView, passage.markdown).toBe(true);
    }
  });

  test('picks the right copy of repeated text, also after a re-render', async () => {
    await show(`<nav><p>Neap tides</p></nav><main>${article}<p>All about Neap tides here.${far}<h2 id="right">Neap tides</h2>
      <h2>Spring</h2><p>Twice a month.${far}<h2 id="second">Full moon</h2><p>Twice a month.</main>`);
    await page.evaluate(() => document.body.replaceWith(document.body.cloneNode(true)));
    await reveal({ markdown: '## Neap tides' });
    expect(await highlighted()).toEqual({ text: 'Neap tides', id: 'right', inView: true });
    await reveal({ markdown: '## Full moon\nTwice a month.' });
    expect(await highlighted()).toEqual({ text: 'Full moonTwice a month.', id: 'second', inView: true });
    await page.mouse.click(5, 5);
    expect((await highlighted()).text).toBe('');
    expect(await page.evaluate(() => document.adoptedStyleSheets.length)).toBe(0);
  });

  test('marks just its part of one long text', async () => {
    const { content } = await read(
      many(900, (n) => `Line ${n} of the log.\n`),
      'text/plain',
    );
    await reveal(content.passages.at(-2));
    expect(await highlighted()).toMatchObject({ text: content.passages.at(-2).markdown, inView: true });
  });

  test('reaches into shadow roots, frames and closed details', async () => {
    await show(`${article}${far}<div><template shadowrootmode="open"><p>In shadow</p></template></div>${far}
      <details><summary>More</summary><p>Folded away</details><iframe srcdoc="<p>In a frame"></iframe>`);
    for (const markdown of ['In shadow', 'Folded away']) {
      await reveal({ markdown });
      expect(await highlighted()).toMatchObject({ text: markdown, inView: true });
    }
    await expect.poll(() => page.isVisible('text=Folded away')).toBe(true);
    await reveal({ markdown: 'In a frame' });
    expect((await highlighted(page.frames()[1])).text).toBe('In a frame');
  });

  test('survives a small edit, and says when the passage is gone', async () => {
    await show(
      `${article}<p>The first sentence stays as it was. The price is 6. The last sentence stays too.`,
    );
    expect(
      await reveal({
        markdown: 'The first sentence stays as it was. The price is 5. The last sentence stays too.',
      }),
    ).toBe(true);
    expect(await reveal({ markdown: '# Tides\nThis was never on the page at all.' })).toBe(false);
  });

  test('a text-fragment link scrolls to it', async () => {
    const { content } = await read(
      `${article}${far}<p id="goal">Well-known tides, such as <a href="/f">Fundy's</a>, rise by 16 m & fall again twice a day.`,
    );
    const tab = await browser.newPage();
    await tab.goto(textFragmentUrl(content.url, content.passages.at(-1)));
    await expect
      .poll(() => tab.$eval('#goal', (it) => it.getBoundingClientRect().top < innerHeight))
      .toBe(true);
    await tab.close();
  });
});

test('a page that turns dark by its meta tag keeps its text', async () => {
  await page.emulateMedia({ colorScheme: 'dark' });
  onTestFinished(() => page.emulateMedia({ colorScheme: 'light' }));
  const { text, gaps } = await read(`<meta name="color-scheme" content="light dark">${article}`);
  expect(text).toContain('Paragraph 13');
  expect(gaps).toEqual([]);
});

test('an unseen cell keeps its column, without its text', async () => {
  const { text } = await read(`<table><tr><th style="opacity:0"><b>Select</b><th>Port<th>Range
    <tr><td>1<td>Oban<td>4 m<tr><td>2<td>Fundy<td>16 m</table>`);
  expect(text).toBe('||Port|Range|\n|-|-|-|\n|1|Oban|4 m|\n|2|Fundy|16 m|');
});
