import { afterAll, expect, test } from 'vitest';
import { bundle } from '../support/bundle.ts';
import { launchChromium } from '../support/chromium.ts';
import { makePdf } from '../support/pdf.ts';

const source = { url: 'https://site.test/a.pdf', title: 'a.pdf' };

const browser = await launchChromium();
const page = await browser.newPage();
await page.addScriptTag({ content: await bundle('lib/features/reading/pdf/pdf.ts', 'pdf') });
afterAll(() => browser.close());

const readPdf = (bytes: Uint8Array) =>
  page.evaluate(
    ([data, source]) => pdf.readEncodedPdf(data, source).catch(({ code }) => ({ code })),
    [Buffer.from(bytes).toString('base64'), source],
  );

test('finds headings and paragraphs, mends broken words, and numbers the pages', async () => {
  const bytes = makePdf([
    [
      { text: 'Tides', size: 20 },
      'The moon pulls the sea into two bulges, and the earth turns under-',
      'neath them, so that most coasts see two high tides in each day.',
      '',
      'The sun pulls too, though with less than half the effect of the moon.',
    ],
    ['Spring tides . . . . . . . . 12'],
  ]);
  expect(await readPdf(bytes)).toEqual({
    ...source,
    gaps: [],
    passages: [
      {
        page: 1,
        markdown:
          '## Tides\n\nThe moon pulls the sea into two bulges, and the earth turns underneath them, so that most coasts see two high tides in each day.',
      },
      { page: 1, markdown: 'The sun pulls too, though with less than half the effect of the moon.' },
      { page: 2, markdown: 'Spring tides … 12' },
    ],
  });
});

test('names the pages that are only pictures', async () => {
  const { gaps } = await readPdf(makePdf([[], ['Some text'], [], [], [], ['More text']]));
  expect(gaps).toEqual([{ code: 'pdf_pages_without_text', message: expect.stringContaining(': 1, 3-5.') }]);
});

test('reads 2,000 pages, and says that it stopped there', async () => {
  const { passages, gaps } = await readPdf(makePdf(Array(2001).fill(['A page'])));
  expect(passages.at(-1).page).toBe(2000);
  expect(gaps).toEqual([{ code: 'too_large', message: 'Only the first 2000 of 2001 pages were read.' }]);
});

test.each([
  ['pdf_scan', () => makePdf([[], ['2']])],
  ['pdf_locked', () => makePdf([['Secret']], { locked: true })],
  ['pdf_invalid', () => new TextEncoder().encode('<html>Please sign in</html>')],
  ['pdf_invalid', () => new Uint8Array()],
])('refuses with %s', async (code, bytes) => {
  expect(await readPdf(bytes())).toEqual({ code });
});
