// Fits the block classifier to the tuning half of the saved pages. It never opens a held-out one.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from '../../tests/support/bundle.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { mean, round, sum } from '../statistics.ts';
import type { Described } from './in-page.ts';
import { sharesInLabel } from './labels.ts';
import { type Example, fit } from './regression.ts';
import { savedPages, viewerIn } from './saved-pages.ts';
import { type Score, score, words } from './score.ts';

const WEIGHTS = '../../lib/features/reading/reader/main-content/weights.generated.ts';
const FOLDS = 5;

/** The features of `candidatesOf`, in its order, and whether each may speak for a block (1), against it (-1) or both. */
const LEANINGS = {
  constant: 0,
  length: 1,
  'length before': 1,
  'length after': 1,
  paragraph: 1,
  heading: 1,
  'item or quotation': 1,
  'row or code': 1,
  'ends a sentence': 1,
  'in the description': 1,
  'said before': -1,
  copies: -1,
  'frequent label': -1,
  button: -1,
  'in the core': 1,
  'share around the core': 0,
  "group's share": 1,
  "branch's links": -1,
  "group's links amid prose": -1,
  'template against the commonest': 1,
  "template's share": 1,
  "parent's prose": 1,
  'distance before the body': -1,
  'distance after the body': -1,
  "outside an article's body": -1,
  'before the title': -1,
  'distance after the title': -1,
  'in a form': -1,
  'in a caption': -1,
  'in a byline': -1,
  'in a response': -1,
  "a discussion's short line": -1,
  "on a product's page": 0,
  "distance from a product's title": -1,
  "links on a product's page": -1,
  'a price elsewhere': 0,
};

/** Each page has the same say, as in the score, and a block has that of its words. */
function examplesOf(blocks: Described[], label: string): Example[] {
  const texts = blocks.map(({ text }) => text);
  const sizes = texts.map((text) => words(text).length);
  const shares = sharesInLabel(texts, label);
  const total = (sum(sizes) + words(label).length) / 2;
  return blocks.map(({ features }, n) => ({ features, wanted: shares[n], weight: sizes[n] / total }));
}

const pages = savedPages().filter(({ heldOut }) => !heldOut);
const script = await bundle(join(import.meta.dirname, 'in-page.ts'), 'inPage');
const browser = await launchChromium();
try {
  const page = await browser.newPage({ javaScriptEnabled: false, viewport: { width: 1280, height: 800 } });
  const show = await viewerIn(page);
  const examples: Example[][] = [];
  for (const saved of pages) {
    await show(saved);
    examples.push(examplesOf(await page.evaluate(`${script}inPage.describe()`), saved.text));
  }
  const fitWithout = (fold?: number): number[] =>
    fit(examples.filter((_, n) => n % FOLDS !== fold).flat(), Object.values(LEANINGS));

  const weights = fitWithout();
  const lines = Object.keys(LEANINGS).map((name, n) => `  ${weights[n]}, // ${name}\n`);
  writeFileSync(
    join(import.meta.dirname, WEIGHTS),
    `// Written by \`npm run train\`.\nexport const WEIGHTS: number[] = [\n${lines.join('')}];\n`,
  );

  // Each page is scored by weights that were fitted without it.
  const folds = Array.from({ length: FOLDS }, (_, fold) => JSON.stringify(fitWithout(fold)));
  const scores: (Score & { type: string })[] = [];
  for (const [n, saved] of pages.entries()) {
    await show(saved);
    const text = await page.evaluate<string>(`${script}inPage.chosenText(${folds[n % FOLDS]})`);
    scores.push({ type: saved.type, ...score(text, saved.text) });
  }
  console.table(
    ['all', ...new Set(pages.map(({ type }) => type))].map((type) => {
      const own = scores.filter((it) => type === 'all' || it.type === type);
      const average = (key: keyof Score): number => round(mean(own.map((it) => it[key])), 3);
      return { type, precision: average('precision'), recall: average('recall'), f1: average('f1') };
    }),
  );
} finally {
  await browser.close();
}
