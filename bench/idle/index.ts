import { setTimeout as sleep } from 'node:timers/promises';
import { startSite } from '../../tests/servers/site-server.ts';
import { EXTENSION_DIST } from '../../vite.config.ts';
import { browserCpuMs } from '../cpu.ts';
import { openPlainBrowser, type PlainBrowser } from '../plain-browser.ts';
import { htmlOf, SAVED_HEADERS, savedPages } from '../reader/saved-pages.ts';
import type { BenchResult } from '../run.ts';
import { byTurns, median, pairedRatio, round } from '../statistics.ts';

/** Two browsers differ a little for as long as they live, so they are started afresh several times. */
const LAUNCHES = 4;
const WARM_UP_LOADS = 4;
/** For what follows a load, such as the extension's scripts, to be counted and to stay out of the next sample. */
const SETTLE_MS = 100;

const LOAD_MS = `new Promise(function look(resolve) {
  const { loadEventEnd } = performance.getEntriesByType('navigation')[0];
  if (loadEventEnd) resolve(loadEventEnd);
  else addEventListener('load', () => setTimeout(look, 0, resolve));
})`;

interface Load {
  /** From the start of the navigation to the end of the load event. */
  'load ms': number;
  /** All of the browser's processes, the worker's among them, until the page has settled. */
  'browser CPU ms': number;
}

async function load(browser: PlainBrowser, url: string): Promise<Load> {
  const before = await browserCpuMs(browser);
  await browser.sendToTab('Page.navigate', { url });
  const { result } = await browser.sendToTab<{ result: { value: number } }>('Runtime.evaluate', {
    expression: LOAD_MS,
    awaitPromise: true,
  });
  await sleep(SETTLE_MS);
  return { 'load ms': result.value, 'browser CPU ms': (await browserCpuMs(browser)) - before };
}

async function loadInBoth(urls: string[], blank: string): Promise<Load[][]> {
  const browsers = await Promise.all([[EXTENSION_DIST], []].map((paths) => openPlainBrowser(paths, blank)));
  try {
    await sleep(2000);
    await byTurns(browsers, WARM_UP_LOADS, (browser, turn) =>
      load(browser, `${urls[turn % urls.length]}?warm`),
    );
    return await byTurns(browsers, urls.length, (browser, turn) => load(browser, urls[turn] ?? blank));
  } finally {
    await Promise.all(browsers.map((browser) => browser.close()));
  }
}

/** Each saved page, loaded in a browser with the idle extension and in one without. A number takes only so many. */
export async function run([count]: string[]): Promise<BenchResult> {
  const pages = savedPages().slice(0, Number(count ?? Infinity));
  const site = await startSite({ '/': '' });
  for (const saved of pages) site.pages[`/${saved.id}`] = { body: htmlOf(saved), headers: SAVED_HEADERS };
  const [installed, without]: [Load[], Load[]] = [[], []];
  try {
    for (let launch = 0; launch < LAUNCHES; launch++) {
      const urls = pages
        .filter((_, index) => index % LAUNCHES === launch)
        .map(({ id }) => site.url(`/${id}`));
      const [first = [], second = []] = await loadInBoth(urls, site.url());
      installed.push(...first);
      without.push(...second);
    }
  } finally {
    await site.close();
  }
  const compare = (measure: keyof Load): BenchResult['table'][number] => {
    const [own = [], floor = []] = [installed, without].map((loads) => loads.map((each) => each[measure]));
    const added = median(own.map((ms, index) => ms - (floor[index] ?? 0)));
    return {
      measure,
      pairs: own.length,
      without: round(median(floor), 1),
      added: round(added, 1),
      ...pairedRatio(own, floor),
    };
  };
  const [time, cpu] = [compare('load ms'), compare('browser CPU ms')];
  return {
    table: [time, cpu],
    summary: { load: time.ratio, low: time.low, high: time.high, cpu: cpu.ratio },
  };
}
