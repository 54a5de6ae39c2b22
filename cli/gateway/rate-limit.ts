import type { Config } from './config.ts';
import type { RateStore } from './options.ts';
import { Refusal } from './refusal.ts';

/** Counts a request in the current fixed window, and refuses it past the limit. */
export async function countRequest(
  store: RateStore,
  visitor: string,
  limit: Config['rateLimit'],
): Promise<void> {
  const windowMs = limit.windowSeconds * 1000;
  const now = Date.now();
  if ((await store.increment(`${Math.floor(now / windowMs)}:${visitor}`, windowMs)) <= limit.requests) return;
  const waitMs = windowMs - (now % windowMs);
  throw new Refusal(429, 'rate_limit_exceeded', `Try again in ${Math.ceil(waitMs / 1000)} s.`, {
    failure: 'model_rate_limit',
    forOwner: `A visitor made more than ${limit.requests} requests in ${limit.windowSeconds} s.`,
    waitMs,
  });
}
