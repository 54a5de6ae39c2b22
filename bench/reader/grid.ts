import type { Browser } from 'playwright-core';
import { startSite } from '../../tests/servers/site-server.ts';
import { agGridPage, appPage, virtualScripts } from '../../tests/support/virtual-pages.ts';
import { measureCpu } from '../cpu.ts';
import { round } from '../statistics.ts';

/** The last is past the limit. */
const SIZES = [1000, 10_000, 100_000];
const GRIDS = {
  'AG Grid': (rows: number): string => agGridPage(rows, 4),
  'react-window': (rows: number): string => appPage('reactWindowList', rows),
};

/** The time and memory of reading grids that draw only some rows. Both include the grid's own drawing. */
export async function measureGrids(
  browser: Browser,
  reader: string,
): Promise<Record<string, string | number>[]> {
  const site = await startSite(await virtualScripts());
  const table: Record<string, string | number>[] = [];
  for (const [grid, pageOf] of Object.entries(GRIDS)) {
    for (const rows of SIZES) {
      site.pages['/'] = pageOf(rows);
      const page = await browser.newPage();
      await page.goto(site.url());
      await page.getByText(/^(?:r3c1|Row 3 is here\.)$/).waitFor();
      await page.evaluate(`${reader}0`);
      const cdp = await page.context().newCDPSession(page);
      const heap = async (): Promise<number> => {
        await cdp.send('HeapProfiler.collectGarbage');
        return (await cdp.send('Runtime.getHeapUsage')).usedSize;
      };
      const [before, start] = [await heap(), performance.now()];
      const { cpuMs } = await measureCpu(page, () =>
        page.evaluate(`reader.readDocument({ scope: 'main' }).then((it) => { globalThis.result = it; })`),
      );
      const seconds = round((performance.now() - start) / 1000, 1);
      table.push({
        grid,
        rows,
        read: await page.evaluate(
          String.raw`new Set(reader.toPlainText(result).match(/r\d+c0|Row \d+/g)).size`,
        ),
        gaps: await page.evaluate('result.gaps.map(({ code }) => code).join()'),
        seconds,
        cpuMs: Math.round(cpuMs),
        heapMB: round(((await heap()) - before) / 1e6, 1),
      });
      await page.close();
    }
  }
  await site.close();
  return table;
}
