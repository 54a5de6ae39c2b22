import type { Page } from 'playwright-core';
import { sum } from './statistics.ts';

/** Main-thread CPU milliseconds that the page spends during `work`. Unlike wall time, it ignores other processes. */
export async function measureCpu<T>(
  page: Page,
  work: () => Promise<T>,
): Promise<{ value: T; cpuMs: number }> {
  const cdp = await page.context().newCDPSession(page);
  await cdp.send('Performance.enable', { timeDomain: 'threadTicks' });
  const threadSeconds = async (): Promise<number> => {
    const { metrics } = await cdp.send('Performance.getMetrics');
    return metrics.find(({ name }) => name === 'ThreadTime')?.value ?? Number.NaN;
  };
  const before = await threadSeconds();
  const value = await work();
  const cpuMs = ((await threadSeconds()) - before) * 1000;
  await cdp.detach();
  return { value, cpuMs };
}

/** CPU milliseconds of all of a browser's processes so far, given a way to send it a DevTools command. */
export async function browserCpuMs(devTools: {
  send(method: 'SystemInfo.getProcessInfo'): Promise<{ processInfo: { cpuTime: number }[] }>;
}): Promise<number> {
  const { processInfo } = await devTools.send('SystemInfo.getProcessInfo');
  return sum(processInfo.map(({ cpuTime }) => cpuTime)) * 1000;
}
