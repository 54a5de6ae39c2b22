import { join } from 'node:path';
import type { Page } from 'playwright-core';
import { DEFAULT_REPLY, type ModelServer, startModelServer } from '../../tests/servers/model-server.ts';
import { bundle } from '../../tests/support/bundle.ts';
import { chatIn } from '../../tests/support/chat.ts';
import { launchExtension, until } from '../../tests/support/extension.ts';
import { savedPages, viewerIn } from '../reader/saved-pages.ts';
import type { BenchResult } from '../run.ts';
import { pairedRatio, quantile, round } from '../statistics.ts';

/** A page that does not fit asks the user before anything leaves. */
const CONTEXT_TOKENS = 1_000_000;

const PATIENCE_MS = 3000;

const NOTE_CLICKS = `addEventListener('click', ({ timeStamp }) => {
  globalThis.clickedAt = performance.timeOrigin + timeStamp;
}, true)`;

const TIME_DEFUDDLE = `(() => {
  const start = performance.now();
  peers.defuddle();
  return performance.now() - start;
})()`;

/** From the click until the model's server holds the whole request. NaN for a page with no text, which makes none. */
async function timeSummary(panel: Page, model: ModelServer): Promise<number> {
  const chat = chatIn(panel);
  let arrivedAt = Number.NaN;
  model.reply(() => {
    arrivedAt = performance.timeOrigin + performance.now();
    return DEFAULT_REPLY;
  });
  await chat.summarize();
  // Not a wait for the answer's text, since the polling in the panel would compete with what is timed.
  const lookAt = Date.now() + PATIENCE_MS;
  const isRefused = async (): Promise<boolean> =>
    Date.now() > lookAt && (await chat.text()).includes('There is no text to read');
  await until('the request', () => arrivedAt > 0 || isRefused());
  if (arrivedAt > 0) await chat.shows(DEFAULT_REPLY);
  model.reset();
  await chat.idle();
  const clickedAt = await panel.evaluate<number>('clickedAt');
  await chat.button('New chat').click();
  return arrivedAt - clickedAt;
}

/** Summarize in the real side panel, beside Defuddle's parse alone, on the held-out pages. A number takes only so many. */
export async function run([count]: string[]): Promise<BenchResult> {
  const pages = savedPages()
    .filter(({ heldOut }) => heldOut)
    .slice(0, Number(count ?? Infinity));
  const peers = await bundle(join(import.meta.dirname, '../reader/peers.ts'), 'peers');
  const [model, extension] = await Promise.all([startModelServer(), launchExtension()]);
  try {
    await extension.chooseModel(model.baseUrl, { contextTokens: CONTEXT_TOKENS });
    const page = await extension.openTab(model.origin);
    const panel = await extension.openPanel(page);
    await panel.evaluate(NOTE_CLICKS);
    const show = await viewerIn(page);
    const [own, defuddle]: [number[], number[]] = [[], []];
    const trials = [
      async () => own.push(await timeSummary(panel, model)),
      async () => defuddle.push(await page.evaluate<number>(TIME_DEFUDDLE)),
    ];
    for (const saved of pages) {
      await show(saved);
      await page.evaluate(`${peers}0`);
      await panel.getByRole('heading', { name: new URL(saved.url).host.replace(/^www\./, '') }).waitFor();
      // Whichever goes first warms the page's styles for the other.
      for (const trial of trials.reverse()) await trial();
      if (Number.isNaN(own.at(-1))) for (const times of [own, defuddle]) times.pop();
    }
    const row = (span: string, times: number[]): BenchResult['table'][number] => ({
      span,
      pages: times.length,
      'median ms': Math.round(quantile(times, 0.5)),
      'p95 ms': Math.round(quantile(times, 0.95)),
    });
    const sooner = own.filter((ms, index) => ms <= (defuddle[index] ?? 0)).length;
    return {
      table: [row('Summarize click to request', own), row('Defuddle’s parse', defuddle)],
      summary: {
        ...pairedRatio(own, defuddle),
        shareSooner: round(sooner / own.length),
        withoutText: pages.length - own.length,
      },
    };
  } finally {
    await Promise.all([extension.close(), model.close()]);
  }
}
