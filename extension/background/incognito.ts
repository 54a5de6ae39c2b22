import type { Host } from '../../lib/host/host.ts';

/** Incognito chats end as Chrome's own incognito session does: when its last window closes. */
export function forgetIncognitoChats(host: Host): void {
  chrome.windows.onRemoved.addListener(async () => {
    if ((await chrome.windows.getAll()).some((window) => window.incognito)) return;
    await host.inTurn(() => host.threads.endPrivate({ incognito: true }));
  });
}
