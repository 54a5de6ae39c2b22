import type { Config } from './config.ts';
import type { RateStore } from './options.ts';
import { Refusal } from './refusal.ts';

const MAX_VISITORS = 100_000;

export function memoryRateStore(): RateStore {
  // In order of expiry, since every key lives equally long.
  const counts = new Map<string, { count: number; expires: number }>();
  return {
    increment: (key, ttlMs) => {
      const now = Date.now();
      for (const [oldest, { expires }] of counts) {
        if (expires > now) break;
        counts.delete(oldest);
      }
      // When it is full, newcomers wait. Forgetting someone instead would let a flood reset their count.
      if (!counts.has(key) && counts.size >= MAX_VISITORS) return Number.POSITIVE_INFINITY;
      const entry = counts.get(key) ?? { count: 0, expires: now + ttlMs };
      counts.set(key, entry);
      return ++entry.count;
    },
  };
}

/** Counts a request in the current fixed window, and refuses it past the limit. */
export async function countRequest(
  store: RateStore,
  visitor: string,
  limit: Config['rateLimit'],
): Promise<void> {
  const windowMs = limit.windowSeconds * 1000;
  const now = Date.now();
  if ((await store.increment(`${Math.floor(now / windowMs)}:${visitor}`, windowMs)) <= limit.requests) return;
  const wait = Math.ceil((windowMs - (now % windowMs)) / 1000);
  throw new Refusal(429, 'rate_limit_exceeded', `Too many requests. Try again in ${wait} s.`, {
    'retry-after': `${wait}`,
  });
}
