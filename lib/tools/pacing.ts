import { sleep } from '../base/async.ts';
import { isObject } from '../base/json.ts';
import { perHost } from '../base/per-host.ts';
import type { ToolContext, ToolOutput } from './tool.ts';

const DEFAULT_INTERVAL_MS = 500;
export const MAX_INTERVAL_MS = 10_000;
const KEY = 'pacing';

/** When the latest paced call of each tab started, or will. */
const starts = perHost(() => new Map<number, number>());

/** It lasts until the browser closes. */
export function setPace({ host }: ToolContext, intervalMs: number): Promise<void> {
  return host.platform.sessionStore.set({ [KEY]: intervalMs });
}

/** Waits for the tab's next free moment. Resolves to how long that took. */
export async function awaitPace({ host, signal }: ToolContext, tabId: number): Promise<number> {
  const [stored] = await host.platform.sessionStore.get([KEY]);
  const interval = typeof stored === 'number' ? stored : DEFAULT_INTERVAL_MS;
  const now = Date.now();
  for (const [id, at] of starts(host)) if (at < now - MAX_INTERVAL_MS) starts(host).delete(id);
  const start = Math.max(now, (starts(host).get(tabId) ?? 0) + interval);
  starts(host).set(tabId, start);
  if (start > now) await sleep(start - now, signal);
  return start - now;
}

export function withWait(output: ToolOutput, waitedMs: number): ToolOutput {
  if (!isObject(output.value)) return output;
  const value = { ...output.value, rate_limit_wait_ms: waitedMs };
  return { ...output, value, text: output.text === JSON.stringify(output.value) ? '' : output.text };
}
