import { type EventEmitter, once } from 'node:events';
import { attempt } from '../../lib/base/failure.ts';

/** Resolves at the event, after `ms`, or when the signal aborts, whichever is first. */
export async function nextEvent(
  emitter: EventEmitter,
  name: string,
  ms: number,
  signal: AbortSignal,
): Promise<void> {
  // Node 20 can collect an `AbortSignal.timeout` that only `AbortSignal.any` holds.
  const giveUp = new AbortController();
  const timer = setTimeout(() => giveUp.abort(), ms);
  await attempt(() => once(emitter, name, { signal: AbortSignal.any([signal, giveUp.signal]) }));
  clearTimeout(timer);
}
