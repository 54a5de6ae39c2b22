import { expect, test } from 'vitest';

type Limit = [what: string, limit: number, tryWith: (amount: number) => unknown, cause: RegExp];

/** A test for each row: the limit itself is accepted, and one more is refused with the cause. */
export function testLimits(limits: Limit[]) {
  test.each(limits)('%s: %d is accepted, and one more is refused', async (_what, limit, tryWith, cause) => {
    await tryWith(limit);
    await expect(async () => tryWith(limit + 1)).rejects.toThrow(cause);
  });
}

/** An array inside an array, `levels` deep. */
export const nested = (levels: number) => JSON.parse('['.repeat(levels) + ']'.repeat(levels));

export const times = (length: number, make) => Array.from({ length }, (_, i) => make(i));
