import type { BudgetStore, RateStore } from './options.ts';

const MAX_KEYS = 100_000;

/** For keys that all live equally long, which keeps them in order of expiry. */
export function memoryStore(): RateStore & BudgetStore {
  const sums = new Map<string, { sum: number; expires: number }>();

  function add(key: string, amount: number, ttlMs: number): number {
    const now = Date.now();
    for (const [oldest, { expires }] of sums) {
      if (expires > now) break;
      sums.delete(oldest);
    }
    // When it is full, newcomers wait. Forgetting someone instead would let a flood reset their count.
    if (!sums.has(key) && sums.size >= MAX_KEYS) return Number.POSITIVE_INFINITY;
    const entry = sums.get(key) ?? { sum: 0, expires: now + ttlMs };
    entry.sum += amount;
    if (entry.sum > 0) sums.set(key, entry);
    else sums.delete(key);
    return entry.sum;
  }

  return { add, increment: (key, ttlMs) => add(key, 1, ttlMs) };
}
