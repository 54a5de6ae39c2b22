// What the model is given of ordinary pages, from a click on Summarize. Each kind has two pages of different markup.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { chatIn } from '../support/chat.ts';
import { test } from '../support/fixtures.ts';
import { appPage, monacoPage, virtualScripts } from '../support/virtual-pages.ts';

const fixture = (name: string) => readFileSync(join(import.meta.dirname, `fixtures/${name}.html`), 'utf8');
const times = (count: number, make: (n: number) => string) =>
  Array.from({ length: count }, (_, n) => make(n));
const CODE = times(200, (n) => `${'  '.repeat(n % 4)}step(${n});`);

interface Case {
  html?: string;
  /** What the page shows once it is ready. */
  ready?: string;
  has?: string[];
  /** All that the pattern matches, in order. */
  rows?: [RegExp, string[]];
  /** An expression that reading must leave as it was. */
  state?: string;
  /** Text that is out of view until its citation is followed. */
  cite?: string;
}

const CASES: Record<string, Case> = {
  price: { has: ['$24.99', '$18.50', 'Hoe: $31.75'] },
  'price-2': { has: ['£1,249.05', '12.40 €', '~~$80~~ $64.20', '45 m^2'] },
  mathml: {
    has: ['\\frac{1}{2}mv^2', '\\sqrt{49} cm', '10^3 litres', '\\frac{3}{4} of', '2^n', 'x^(n+1)', '1 1⁄2'],
  },
  'mathml-2': { has: ['\\sqrt[3]{27}+a_{1}^{2}', '2\\frac{k+1}{5}', '10^−6 m', '101_2'] },
  svgmath: { has: ['the share is \\frac{3}{4} END'] },
  mathjax: {
    has: [
      'The share is \\frac{3}{4} of 10^3 litres.',
      'The side is \\sqrt{49} cm.',
      'It grows as x^{n+1} does.',
    ],
  },
  'icon-table': { has: ['|Shed key|Not included|Included|', '|Greenhouse|No|Yes|'] },
  'icon-table-2': { has: ['|Water|Available|Unavailable|', '|Power|✓|✗|', '☑ Winter storage', '☐ Crane'] },
  spans: {
    has: [
      '|Route|Ticket|Summer Adult|Summer Child|Winter Adult|Winter Child|',
      '|North Isle|Return|16|8|7|4|',
      '|South Isle|Single|12|12|12|12|',
    ],
  },
  'spans-2': { has: ['|Tuesday|Moira|Isla|', '|Sunday|Closed|Closed|'] },
  'faq-accordion': {
    has: ['64 pounds a year', 'Up to five hens', 'From April'],
    state: 'document.querySelector("main").innerHTML',
    cite: 'Up to five hens',
  },
  'faq-accordion-2': {
    has: ['Dogs travel free', 'Write to the purser', 'Tea is served'],
    state: 'document.body.innerText',
    cite: 'Dogs travel free',
  },
  tabs: { has: ['A steel kettle', 'It holds 1.7 litres'], cite: 'It holds 1.7 litres' },
  'tabs-2': {
    has: ['It burns paraffin', 'It weighs 840 grams', 'Trim the wick'],
    state: 'panel.textContent',
    cite: 'It weighs 840 grams',
  },
  'virtual-chat': {
    rows: [/Note \d+|1,840/g, times(120, (n) => (n === 2 ? '1,840' : `Note ${n + 1}`))],
    state: 'view.scrollTop',
    cite: 'budget of 1,840',
  },
  'virtual-chat-2': {
    ready: 'Vessel 40 came',
    rows: [/Vessel \d+|All quiet/g, times(150, (n) => (n % 10 === 9 ? 'All quiet' : `Vessel ${n}`))],
    state: 'scrollY',
  },
  monaco: {
    html: monacoPage(CODE.join('\n')),
    ready: 'step(5);',
    rows: [/^.*step\(.*|^\d+$/gm, CODE],
    state: 'editor.getScrollTop()',
  },
  codemirror: {
    html: appPage('codeMirror', CODE.join('\n')),
    rows: [/^.*step\(.*|^\d+$/gm, CODE],
    state: 'document.querySelector(".cm-scroller").scrollTop',
  },
};

async function checkAll({ page, chat, model, site }, tag = '') {
  Object.assign(site.pages, await virtualScripts());
  for (const [name, { html, ready, has = [], rows, state, cite }] of Object.entries(CASES)) {
    site.pages[`/${name}`] = (html ?? fixture(name)) + tag;
    await page.goto(site.url(`/${name}`));
    if (ready) await page.getByText(ready).waitFor();
    await chat.box.waitFor();
    const before = state && (await page.evaluate(state));
    let sent = '';
    model.reply(({ messages }) => {
      sent = messages.at(-1).content;
      const cited = sent.split(/\n\n(?=\[\d+\])/).find((passage) => cite && passage.includes(cite));
      return `Done with ${name} ${cited?.match(/^\[\d+\]/) ?? ''}.`;
    });
    await chat.summarize();
    await chat.shows(`Done with ${name} `);
    await chat.idle();

    for (const text of has) expect.soft(sent, name).toContain(text);
    if (rows) expect.soft(sent.match(rows[0]), name).toEqual(rows[1]);
    expect.soft(sent, name).not.toContain('SECRET');
    expect.soft(await chat.log.locator('.receipt').last().innerText(), name).toContain('Read all of');
    if (state) expect.soft(await page.evaluate(state), name).toBe(before);
    if (cite) {
      await chat.log.getByRole('link', { name: 'Source' }).last().click();
      const shown = () =>
        page.evaluate(() =>
          [...(CSS.highlights.get('sidelong-passage') ?? [])]
            .filter((range) => range.getBoundingClientRect().height)
            .join(' '),
        );
      await expect.poll(shown, { message: name }).toContain(cite);
    }
    await chat.button('New chat').click();
  }
}

test('the panel reads what the person sees', async ({ extension, model, site }) => {
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url('/tides'));
  await checkAll({ page, chat: chatIn(await extension.openPanel(page)), model, site });
}, 300_000);

test('the widget reads what the person sees', async ({ page, model, site }) => {
  const tag = `<script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" data-open></script>`;
  await checkAll({ page, chat: chatIn(page), model, site }, tag);
}, 300_000);

test('a long reading shows its progress, and Stop puts the list back', async ({ extension, model, site }) => {
  Object.assign(site.pages, await virtualScripts(), { '/': appPage('reactWindowList', 20_000) });
  await extension.chooseModel(model.baseUrl);
  const page = await extension.openTab(site.url());
  const list = page.getByRole('list');
  await list.evaluate((it) => it.scrollTo(0, 450_000));
  await page.getByText('Row 15000 ').waitFor();
  const panel = await extension.openPanel(page);
  const chat = chatIn(panel);
  await chat.summarize();
  await expect.poll(() => panel.locator('progress').evaluate(({ value }) => value)).toBeGreaterThan(0);
  await chat.button('Stop').click();
  await chat.idle();
  await expect.poll(() => list.evaluate((it) => it.scrollTop)).toBe(450_000);
  expect(model.requests).toEqual([]);
});

test('the receipt does not say "all" of a page with more beside its main content', async ({
  page,
  model,
  site,
}) => {
  site.pages['/'] = `${site.pages['/tides']}<aside><p>The harbour office is closed on Mondays.</aside>
    <script src="/widget/sidelong.js" data-base-url="${model.baseUrl}" data-model="m" data-open></script>`;
  await page.goto(site.url());
  const chat = chatIn(page);
  await chat.summarize();
  await chat.shows('Read the main content of');
});
