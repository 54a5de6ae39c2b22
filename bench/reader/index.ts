import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { bundle } from '../../tests/support/bundle.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { measureCpu } from '../cpu.ts';
import type { BenchResult } from '../run.ts';
import { mean, quantile, round } from '../statistics.ts';
import { measureGrids } from './grid.ts';
import { measurePdfs } from './pdf.ts';
import { type SavedPage, savedPages, viewerIn } from './saved-pages.ts';
import { measureScaling } from './scaling.ts';
import { type Score, score } from './score.ts';

/** `read` is timed. `text` turns its `result` into plain text. */
const READERS = {
  sidelong: { read: `reader.readDocument({ scope: 'main' })`, text: 'reader.toPlainText(result)' },
  innerText: { read: 'document.body.innerText', text: 'result' },
  readability: { read: 'peers.readability()', text: 'peers.htmlToText(result)' },
  defuddle: { read: 'peers.defuddle()', text: 'peers.htmlToText(result)' },
};

interface Trial extends Score {
  reader: string;
  saved: SavedPage;
  cpuMs: number;
}

const average = (trials: Trial[], key: keyof Score): number =>
  round(mean(trials.map((trial) => trial[key])), 3);

const cpuAt = (trials: Trial[], share: number): number =>
  round(
    quantile(
      trials.map(({ cpuMs }) => cpuMs),
      share,
    ),
    1,
  );

function figures(trials: Trial[]): Record<string, number> {
  const types = [...new Set(trials.map(({ saved }) => saved.type))].sort();
  const ofType = (type: string): Trial[] => trials.filter(({ saved }) => saved.type === type);
  return {
    precision: average(trials, 'precision'),
    recall: average(trials, 'recall'),
    f1: average(trials, 'f1'),
    ...Object.fromEntries(types.map((type) => [type, average(ofType(type), 'f1')])),
    medianCpuMs: cpuAt(trials, 0.5),
    p95CpuMs: cpuAt(trials, 0.95),
  };
}

async function tryReaders(page: Page, saved: SavedPage): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (const [reader, { read, text }] of Object.entries(READERS)) {
    const { cpuMs } = await measureCpu(page, () =>
      page.evaluate(`(async () => { globalThis.result = await ${read}; })()`),
    );
    trials.push({ reader, saved, cpuMs, ...score(await page.evaluate<string>(text), saved.text) });
  }
  return trials;
}

/** The argument `tuning` or `held-out` opens only that half. `scaling`, `grid` and `pdf` measure only how costs grow. */
export async function run([only]: string[]): Promise<BenchResult> {
  if (only === 'pdf') return measurePdfs();
  const isWanted = ({ heldOut }: SavedPage): boolean => only !== (heldOut ? 'tuning' : 'held-out');
  const pages = only === 'scaling' || only === 'grid' ? [] : savedPages().filter(isWanted);
  const reader = await bundle(
    join(import.meta.dirname, '../../lib/features/reading/this-page/document.ts'),
    'reader',
  );
  const peers = await bundle(join(import.meta.dirname, 'peers.ts'), 'peers');
  const browser = await launchChromium();
  try {
    if (only === 'grid') {
      const table = await measureGrids(browser, reader);
      return { table, summary: { grids: table } };
    }
    const scaling = await measureScaling(browser, reader);
    console.table(scaling);
    const page = await browser.newPage({ javaScriptEnabled: false, viewport: { width: 1280, height: 800 } });
    const show = await viewerIn(page);
    const trials: Trial[] = [];
    for (const [index, saved] of pages.entries()) {
      if (index % 25 === 0) console.error(`Page ${index + 1} of ${pages.length}`);
      await show(saved);
      await page.evaluate(`${reader}${peers}0`);
      trials.push(...(await tryReaders(page, saved)));
    }
    const parts = {
      all: trials,
      tuning: trials.filter(({ saved }) => !saved.heldOut),
      'held out': trials.filter(({ saved }) => saved.heldOut),
    };
    const table = Object.entries(parts).flatMap(([part, ofPart]) =>
      Object.keys(READERS).flatMap((name) => {
        const own = ofPart.filter((trial) => trial.reader === name);
        return own.length ? { part, pages: own.length, reader: name, ...figures(own) } : [];
      }),
    );
    const all = table.filter(({ part }) => part === 'all');
    const readers = Object.fromEntries(
      all.map(({ reader, f1, medianCpuMs }) => [reader, { f1, medianCpuMs }]),
    );
    return {
      table,
      summary: { ...readers, microsecondsAnElement: scaling.map(({ microsecondsEach }) => microsecondsEach) },
    };
  } finally {
    await browser.close();
  }
}
