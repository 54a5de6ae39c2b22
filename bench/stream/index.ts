import { join } from 'node:path';
import type { Browser } from 'playwright-core';
import { bundle } from '../../tests/support/bundle.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { PREACT } from '../../vite.config.ts';
import { measureCpu } from '../cpu.ts';
import type { BenchResult } from '../run.ts';
import { median, round } from '../statistics.ts';
import { ANSWERS } from './answers.ts';
import type { Renderer } from './page.tsx';

const BYTES = 20_000;
const WARM_UP_BYTES = 2_000;

async function cpuMs(browser: Browser, script: string, renderer: Renderer, answer: string): Promise<number> {
  const page = await browser.newPage();
  await page.setContent('<!doctype html>');
  await page.addScriptTag({ content: script });
  const stream = (text: string): Promise<number> =>
    page.evaluate(`bench.stream(${JSON.stringify(renderer)}, ${JSON.stringify(text)})`);
  // Otherwise start-up costs would inflate the short run and flatter the growth figure.
  await stream(answer.slice(0, WARM_UP_BYTES));
  const { value: drawn, cpuMs } = await measureCpu(page, () => stream(answer));
  await page.close();
  const written = answer.match(/[a-z]/g)?.length ?? 0;
  if (drawn < written * 0.9) throw new Error(`${renderer} drew only ${drawn} of ${written} letters.`);
  return cpuMs;
}

/** With `--shapes`, it measures answers that are one long list, table or code block. */
export async function run(args: string[]): Promise<BenchResult> {
  const entry = join(import.meta.dirname, 'page.tsx');
  const scripts = { React: await bundle(entry, 'bench'), Preact: await bundle(entry, 'bench', PREACT) };
  const browser = await launchChromium();
  const table: BenchResult['table'] = [];
  const measure = async (
    renderer: Renderer,
    answer: keyof typeof ANSWERS,
    bytes: number,
    library: keyof typeof scripts = 'React',
  ): Promise<number> => {
    const ms = await cpuMs(browser, scripts[library], renderer, ANSWERS[answer](bytes));
    table.push({ renderer, library, answer, bytes, cpuMs: Math.round(ms) });
    return ms;
  };
  try {
    if (args.includes('--shapes')) {
      const summary: Record<string, number> = {};
      for (const shape of ['one list', 'one table', 'one code block'] as const) {
        const ratios: number[] = [];
        while (ratios.length < 5)
          ratios.push(
            (await measure('sidelong', shape, BYTES * 2.5)) / (await measure('sidelong', shape, BYTES / 4)),
          );
        summary[shape] = round(median(ratios));
      }
      return { table, summary };
    }
    await measure('plain text', 'mixed', BYTES);
    const streamdown = await measure('streamdown', 'mixed', BYTES);
    // One short run is too noisy to divide by, so four stand around the long one.
    const twoShort = async (): Promise<number> =>
      (await measure('sidelong', 'mixed', BYTES)) + (await measure('sidelong', 'mixed', BYTES));
    const before = await twoShort();
    const long = await measure('sidelong', 'mixed', BYTES * 10);
    const short = (before + (await twoShort())) / 4;
    await measure('sidelong', 'mixed', BYTES, 'Preact');
    return {
      table,
      summary: { cpuVsStreamdown: round(short / streamdown, 3), growth10x: round(long / short) },
    };
  } finally {
    await browser.close();
  }
}
