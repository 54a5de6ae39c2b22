import type { Host } from '../../host/host.ts';
import { RECORD_KEY } from './record-key.ts';

/** Picks up a call that outlived the last host. Call it first, so that no view or command gets ahead of it. */
export function resumeCall(host: Host): Promise<void> {
  return host.inTurn(async () => {
    const [stored] = await host.sessionStore.get([RECORD_KEY]);
    if (stored) await (await import('./calls.ts')).pickUp(host, stored);
  });
}
