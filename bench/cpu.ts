import type { Page } from 'playwright-core';

export interface Metric {
  name: string;
  value: number;
}

/** The CPU time of a page's main thread so far, from what `Performance.getMetrics` gives. */
export function threadMs(metrics: Metric[]): number {
  return (metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN) * 1000;
}

/** Main-thread CPU milliseconds that the page spends during `work`. Unlike wall time, it ignores other processes. */
export async function measureCpu<T>(
  page: Page,
  work: () => Promise<T>,
): Promise<{ value: T; cpuMs: number }> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const now = async (): Promise<number> => threadMs((await cdp.send('Performance.getMetrics')).metrics);
  const before = await now();
  const value = await work();
  const cpuMs = (await now()) - before;
  await cdp.detach();
  return { value, cpuMs };
}
