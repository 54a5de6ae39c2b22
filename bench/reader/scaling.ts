import type { Browser } from 'playwright-core';
import { measureCpu } from '../cpu.ts';

const SIZES = [12_500, 25_000, 50_000, 100_000];

/** Ten elements. */
const section = (n: number): string =>
  `<section class="entry"><h2>Entry ${n}</h2><p>Entry ${n} has a sentence of ordinary length, with <a href="https://site.test/${n}">a link</a> in it.</p>` +
  `<ul><li>Item ${n}</li></ul><table><tbody><tr><td>Cell ${n}</table></section>`;

/** The reader's CPU time on ever larger pages. It is linear if the time for each element stays level. */
export async function measureScaling(browser: Browser, reader: string): Promise<Record<string, number>[]> {
  const rows: Record<string, number>[] = [];
  for (const elements of SIZES) {
    const page = await browser.newPage();
    await page.setContent(Array.from({ length: elements / 10 }, (_, n) => section(n)).join(''), {
      timeout: 0,
    });
    await page.evaluate(`${reader}document.body.offsetHeight`);
    const { value: passages, cpuMs } = await measureCpu(page, () =>
      page.evaluate<number>(`reader.readDocument({ scope: 'main' }).then(({ passages }) => passages.length)`),
    );
    rows.push({
      elements,
      passages,
      cpuMs: Math.round(cpuMs),
      microsecondsEach: Math.round((cpuMs * 1000) / elements),
    });
    await page.close();
  }
  return rows;
}
