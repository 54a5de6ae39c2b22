import type { Host } from '../../lib/session/host.ts';
import { INCOGNITO_SEATS } from '../../lib/session/seats.ts';

/** Incognito chats end as Chrome's own incognito session does: when its last window closes. */
export function forgetIncognitoChats(host: Host): void {
  chrome.windows.onRemoved.addListener(async () => {
    if ((await chrome.windows.getAll()).some((window) => window.incognito)) return;
    await host.inTurn(async () => {
      for (const thread of host.threads.seated(INCOGNITO_SEATS)) {
        if (thread.state.private) host.threads.discard(thread);
      }
      const { sessionStore } = host.platform;
      await sessionStore.remove(await sessionStore.keys(INCOGNITO_SEATS));
    });
  });
}
