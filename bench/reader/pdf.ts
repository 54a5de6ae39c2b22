import { bundle } from '../../tests/support/bundle.ts';
import { launchChromium } from '../../tests/support/chromium.ts';
import { measureCpu } from '../cpu.ts';
import type { BenchResult } from '../run.ts';
import { round } from '../statistics.ts';

/** The first only warms the code up. */
const SIZES = [20, 50, 500];

function report(pages: number): string {
  const prose = (page: number): string => `The harbour's log for day ${page} notes wind, tide and traffic. `;
  const row = (_: unknown, n: number): string =>
    `<tr><td>Berth ${n}<td>${n * 7}.50<td>${n % 2 ? 'paid' : ''}`;
  const page = (_: unknown, n: number): string =>
    `<h2>Day ${n}</h2><p>${prose(n).repeat(30)}<table width="500" style="break-after: page">${Array.from({ length: 12 }, row).join('')}</table>`;
  return Array.from({ length: pages }, page).join('');
}

/** The time and memory of reading PDFs that Chromium has printed, each page with prose and a table. */
export async function measurePdfs(): Promise<BenchResult> {
  const browser = await launchChromium();
  const page = await browser.newPage();
  const cdp = await page.context().newCDPSession(page);
  await page.addScriptTag({ content: await bundle('lib/features/reading/pdf/pdf.ts', 'pdf') });
  const heap = async (): Promise<number> => {
    await cdp.send('HeapProfiler.collectGarbage');
    return (await cdp.send('Runtime.getHeapUsage')).usedSize;
  };
  const table = [];
  for (const pages of SIZES) {
    const printer = await browser.newPage();
    await printer.setContent(report(pages));
    const data = (await printer.pdf()).toString('base64');
    await printer.close();
    await page.evaluate(`globalThis.bytes = Uint8Array.fromBase64("${data}"); 0`);
    const before = await heap();
    const { cpuMs } = await measureCpu(page, () =>
      page.evaluate(`pdf.readPdf(bytes, {}).then((it) => { globalThis.result = it; })`),
    );
    const heapKB = Math.round(((await heap()) - before) / 1000);
    const read = await page.evaluate<number>('result.passages.at(-1).page');
    await page.evaluate('result = undefined');
    table.push({ pages, read, cpuMs: round(cpuMs, 0), heapKB });
  }
  await browser.close();
  return { table: table.slice(1), summary: { pdfs: table.slice(1) } };
}
