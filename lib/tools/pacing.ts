import { sleep } from '../base/async.ts';
import { isObject } from '../base/json.ts';
import { oncePer } from '../base/once-per.ts';
import type { Caller } from './caller.ts';
import type { Services } from './services.ts';
import type { ToolOutput } from './tool.ts';

const DEFAULT_INTERVAL_MS = 500;
export const MAX_INTERVAL_MS = 10_000;
const KEY = 'pacing';

/** When the latest paced call of each tab started, or will. */
const starts = oncePer(() => new Map<number, number>());

/** It lasts until the browser closes. */
export function setPace(host: Services, intervalMs: number): Promise<void> {
  return host.sessionStore.set({ [KEY]: intervalMs });
}

/** Waits for the tab's next free moment. Resolves to how long that took. */
export async function awaitPace({ host, signal }: Caller, tabId: number): Promise<number> {
  const [stored] = await host.sessionStore.get([KEY]);
  const interval = typeof stored === 'number' ? stored : DEFAULT_INTERVAL_MS;
  const now = Date.now();
  for (const [id, at] of starts(host)) if (at < now - MAX_INTERVAL_MS) starts(host).delete(id);
  const start = Math.max(now, (starts(host).get(tabId) ?? 0) + interval);
  starts(host).set(tabId, start);
  if (start > now) await sleep(start - now, signal);
  return start - now;
}

export function withWait(output: ToolOutput, waitedMs: number): ToolOutput {
  return isObject(output.details)
    ? { ...output, details: { ...output.details, rate_limit_wait_ms: waitedMs } }
    : output;
}
