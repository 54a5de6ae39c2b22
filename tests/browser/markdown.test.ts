import { join } from 'node:path';
import axe from 'axe-core';
import type { Browser, Page } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect, it } from 'vitest';
import { startSite } from '../servers/site-server.ts';
import { bundle } from '../support/bundle.ts';
import { launchChromium } from '../support/chromium.ts';

const STRICT =
  "default-src 'none'; script-src 'self'; img-src 'self'; require-trusted-types-for 'script'; trusted-types 'none'";
const CODE =
  'def area(r):\n    """Of a circle."""\n    return 3.14 * r ** 2  # about, and on a line too long for a panel';
const ANSWER = `# Circles

The area is $\\pi r^2$, it costs $5 or $8 &mdash; see [the \`docs\`](/docs), and \\(f'(x) = \\pmb{v}\\).

\\[
\\boxed{x = \\frac{-b \\pm \\sqrt{b^2-4ac}}{2a}} \\quad \\begin{pmatrix} 1 & 0 \\\\ 0 & 1 \\end{pmatrix}
\\]

\`\`\`python
${CODE}
\`\`\`

| Plan | Price | Notes |
|---|--:|---|
| Free | $0 | Community support<br>One seat |

- [x] Measured
- [ ] Drawn
  1. First
  2. Second

> שלום עולם

- مرحبا بالعالم
- Hello

![A circle](/circle.svg) $\\notacommand$
`;

let browser: Browser;
let site: Awaited<ReturnType<typeof startSite>>;
let page: Page;

beforeAll(async () => {
  const script = await bundle(join(import.meta.dirname, '../support/markdown-page.tsx'), 'markdown');
  const body = '<body><script src="/page.js"></script>';
  const headers = { 'content-security-policy': STRICT };
  site = await startSite({
    '/': { body: `<!doctype html>${body}`, headers },
    '/quirks': { body, headers },
    '/page.js': { body: script, headers: { 'content-type': 'text/javascript; charset=utf-8' } },
    '/circle.svg': {
      body: '<svg xmlns="http://www.w3.org/2000/svg" width="20" height="20"><circle r="9" cx="10" cy="10"/></svg>',
      headers: { 'content-type': 'image/svg+xml' },
    },
  });
  browser = await launchChromium();
});

afterEach(async () => {
  expect(await page.evaluate('violations')).toEqual([]);
  await page.close();
});

afterAll(async () => {
  await browser?.close();
  await site?.close();
});

async function open(url = site.url(), options = {}) {
  page = await browser.newPage({ viewport: { width: 320, height: 800 }, ...options });
  await page.addInitScript(() => {
    globalThis.violations = [];
    addEventListener('securitypolicyviolation', (event) => violations.push(event.violatedDirective), true);
  });
  await page.goto(url);
  await page.evaluate((text) => markdown.show(text), ANSWER);
  await page.locator('.hljs-keyword').first().waitFor();
  await page.locator('mfrac').waitFor();
}

const style = (locator, property) =>
  locator.evaluate((element, name) => getComputedStyle(element)[name], property);

it.each(['light', 'dark'])(
  'draws an answer under a strict CSP, within 320 px and accessibly, in %s',
  async (colorScheme) => {
    await open(site.url(), { colorScheme });
    await page.getByText('it costs $5 or $8 — see').waitFor();
    await expect.poll(() => page.locator('math').count()).toBe(3);
    await expect.poll(() => page.getByText('$\\notacommand$').count()).toBe(1);
    expect(await style(page.locator('.hljs-keyword').first(), 'color')).not.toBe(
      await style(page.locator('pre'), 'color'),
    );
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(320);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => globalThis.axe.run('body > div', { preload: false }));
    expect(violations).toEqual([]);
  },
);

it('sets the direction of each block', async () => {
  await open();
  expect(await style(page.locator('blockquote'), 'direction')).toBe('rtl');
  expect(await style(page.locator('li', { hasText: 'مرحبا' }), 'direction')).toBe('rtl');
  expect(await style(page.locator('li', { hasText: 'Hello' }), 'direction')).toBe('ltr');
});

it('typesets maths on a page in quirks mode', async () => {
  await open(site.url('/quirks'));
  expect(await page.evaluate(() => document.compatMode)).toBe('BackCompat');
  await expect.poll(() => page.locator('math').count()).toBe(3);
});

it('requests an image only after a click', async () => {
  await open();
  expect(site.requests).not.toContain('/circle.svg');
  await page.getByRole('button', { name: /Load image from/ }).click();
  await expect.poll(() => page.getByAltText('A circle').evaluate((image) => image.naturalWidth)).toBe(20);
});

it.each(['127.0.0.1', 'insecure.test'])('copies code on %s', async (host) => {
  await open(`http://${host}:${site.port}/`);
  await page.evaluate((code) => markdown.show(`~~~\n${code}\n~~~`), `${CODE}\n${host}`);
  await page.locator('h1').waitFor({ state: 'detached' });
  await page.getByRole('button', { name: 'Copy code' }).click();
  await page.getByRole('button', { name: 'Copied' }).waitFor();
  await page.evaluate(() => document.body.appendChild(document.createElement('textarea')).focus());
  await page.keyboard.press('ControlOrMeta+V');
  await expect.poll(() => page.locator('textarea').inputValue()).toBe(`${CODE}\n${host}`);
});
