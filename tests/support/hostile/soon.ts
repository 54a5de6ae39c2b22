import { vi } from 'vitest';

/** Polls more often than `until`, since many cases each wait on it. */
export const soon = <T>(find: () => T | Promise<T>) => vi.waitUntil(find, { interval: 20, timeout: 20_000 });
