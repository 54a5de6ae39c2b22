import type { Services } from './services.ts';
import { type Happening, unwritten } from './unwritten.ts';

/** Never fails or delays its caller. */
export function logEvent(
  host: Services,
  { id, shelf }: { id: string; shelf: string },
  happening: Happening,
): void {
  const waiting = unwritten(host).push({ at: Date.now(), conversationId: id, shelf, happening });
  if (waiting >= host.log.batch)
    import('./log-store.ts').then(({ writeEvents }) => writeEvents(host)).catch(() => undefined);
}
