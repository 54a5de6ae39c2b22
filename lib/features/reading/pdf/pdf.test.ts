import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import '../../../../cli/index/newer-javascript.ts';
import { at, makePdf } from '../../../../tests/support/pdf.ts';
import { readPdf as read } from './pdf.ts';

const source = { url: 'https://site.test/a.pdf', title: 'a.pdf' };
const characterMap = (name) => readFile(`node_modules/pdfjs-dist/cmaps/${name}`);

const readPdf = (bytes, adapters = { characterMap }) =>
  read(bytes, source, adapters).catch(({ code }) => ({ code }));

async function textOf(content, annotations?) {
  const { passages, gaps } = await readPdf(makePdf([{ content, annotations }]));
  expect(gaps).toEqual([]);
  return passages.map(({ markdown }) => markdown).join('\n');
}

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

const field = (rect, rest) => `/Subtype /Widget /Rect [${rect}] /T (f${rect.replaceAll(' ', '')}) ${rest}`;

test('what was filled in stands beside its label, and a password or a hidden field stays out', async () => {
  const labels = ['Name: ________', 'Size:', 'Member:', 'PIN:'].map((text, row) =>
    at(60, 700 - 30 * row, text),
  );
  const text = await textOf(labels.join(''), [
    field('240 695 440 713', '/FT /Tx /V (Ada Berg)'),
    field('240 665 440 683', '/FT /Ch /Ff 131072 /Opt [[(s) (Small)] [(l) (Large)]] /V (l)'),
    field('240 635 255 650', '/FT /Btn /V /Yes /AS /Yes /AP << /N << /Yes null /Off null >> >>'),
    field('240 605 440 623', '/FT /Tx /Ff 8192 /V (4711)'),
    field('240 500 440 520', '/FT /Tx /V (Obey me) /F 2'),
  ]);
  expect(text.split(/\n+/).slice(2)).toEqual(['|Name:|Ada Berg|', '|Size:|Large|', '|Member:|☑|', 'PIN:']);
});

test('a field under its caption is named by it, and a comment is read with its author', async () => {
  const text = await textOf(at(60, 700, 'Date of arrival'), [
    field('60 678 200 696', '/FT /Tx /V (3 May)'),
    '/Subtype /Text /Rect [300 700 320 720] /T (Kim) /Contents (Too early.)',
  ]);
  expect(text).toContain('Date of arrival: 3 May');
  expect(text).toContain('Comment by Kim: Too early.');
});

test.each(['row', 'column'])('a table that is drawn by %s keeps its empty cells', async (order) => {
  const rows = ['Date,Item,Out,In', '3 May,Hall,120.00,', '9 May,Harper,,120.00', '12 May,Seeds,45.00,'];
  const cells = rows.flatMap((row, y) => row.split(',').map((text, x) => ({ text, x, y })));
  if (order === 'column') cells.sort((a, b) => a.x - b.x);
  expect(await textOf(cells.map(({ text, x, y }) => at(60 + 100 * x, 700 - 20 * y, text)).join(''))).toBe(
    '|Date|Item|Out|In|\n|-|-|-|-|\n|3 May|Hall|120.00||\n|9 May|Harper||120.00|\n|12 May|Seeds|45.00||',
  );
});

const backwards = (text) => [...text].reverse().join('');

test.each([
  [
    'Hebrew, word by word',
    at(60, 700, backwards('שקלים'), 'F3') + at(97, 700, '45', 'F3') + at(114, 700, backwards('המחיר'), 'F3'),
    'המחיר 45 שקלים',
  ],
  [
    'Arabic presentation forms',
    at(60, 700, backwards('\ufeb3\ufefc\ufee1 \ufecb\ufee0\ufef4\ufedc\ufee2'), 'F3'),
    'سلام عليكم',
  ],
  [
    'radicals, over two lines',
    at(60, 700, '本\u2f49\u2f54费为', 'F3') + at(60, 686, '\u2f00百元。', 'F3'),
    '本月水费为一百元。',
  ],
  ['ligatures and wide letters', at(60, 700, 'of\ufb01ce ＡＢ１２', 'F3'), 'office AB12'],
  ['a font with only a character map', at(60, 700, '八月は休診します。', 'F2'), '八月は休診します。'],
  ['a power', `${at(60, 700, 'Holds 10')}BT /F1 7 Tf 104 705 Td (3) Tj ET`, 'Holds 10^3'],
])('%s gives the text that a person would type', async (_, content, expected) => {
  expect(await textOf(content)).toBe(expected);
});

test('text that needs a missing character map, and a stamped picture, are named as unread', async () => {
  const picture = 'q 500 0 0 700 50 60 cm BI /W 1 /H 1 /BPC 8 /CS /G /F /AHx ID 80> EI Q\n';
  const pages = [at(60, 700, 'Notice') + at(60, 680, '休診', 'F2'), picture + at(60, 20, 'From the archive')];
  const { gaps } = await readPdf(makePdf(pages.map((content) => ({ content }))), {});
  expect(gaps).toEqual([
    { code: 'pdf_pages_without_text', message: expect.stringContaining(': 2.') },
    expect.objectContaining({ code: 'pdf_character_map' }),
  ]);
});
