import { join } from 'node:path';
import { startSite } from '../../tests/servers/site-server.ts';
import { bundle } from '../../tests/support/bundle.ts';
import { launchExtension } from '../../tests/support/extension.ts';
import type { BenchResult } from '../run.ts';
import { byTurns, median, pairedRatio, round } from '../statistics.ts';

const SIZES = [
  ['small', 1000],
  ['large', 10_000],
] as const;

/** Recall's store and search, on generated pages, in the IndexedDB of a profile on disk. */
export async function run(): Promise<BenchResult> {
  const [site, browser] = await Promise.all([startSite({ '/': '<title>Recall</title>' }), launchExtension()]);
  try {
    const page = await browser.openTab(site.url());
    await page.addScriptTag({ content: await bundle(join(import.meta.dirname, 'page.ts'), 'bench') });
    for (const [size, pages] of SIZES) await page.evaluate(`bench.fill('${size}', ${pages})`);
    const calls = { small: 0, large: 0 };
    const asked = await byTurns([...SIZES], 101, ([size]) =>
      page.evaluate(`bench.ask('${size}', ${(calls[size]++ * 9) % 1000})`),
    );
    const added = await byTurns([...SIZES], 5, ([size]) =>
      page.evaluate(`bench.add('${size}', ${20_000 + calls[size]++})`),
    );
    const times = asked.map((answers) => answers.map(({ ms }) => ms));
    return {
      table: SIZES.map(([, pages], at) => ({
        pages,
        'search ms': round(median(times[at])),
        'found in the first three': asked[at].filter(({ found }) => found).length,
        'adding a page, ms': round(median(added[at])),
      })),
      summary: pairedRatio(times[1], times[0]),
    };
  } finally {
    await Promise.all([browser.close(), site.close()]);
  }
}
