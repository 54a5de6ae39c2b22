import { createSession, type Session } from '../../lib/host/store.ts';
import type { AwakeMessage, Place } from '../chrome/messages.ts';

const AWAKE: AwakeMessage = 'sidelong.awake';

/** A session with the host in the service worker. It lets an idle worker sleep, and rejoins when it wakes. */
export function openSession(place: Place): Session {
  const session = createSession((receive, closed) => {
    const port = chrome.runtime.connect({ name: JSON.stringify(place) });
    port.onMessage.addListener(receive);
    port.onDisconnect.addListener(closed);
    return { send: (message) => port.postMessage(message), close: () => port.disconnect() };
  });
  chrome.runtime.onMessage.addListener((message) => {
    if (message === AWAKE) session.reconnect();
  });
  return session;
}

/** A session that follows the tab in front in this window. */
export async function openWindowSession(): Promise<Session> {
  const { id = chrome.windows.WINDOW_ID_CURRENT } = await chrome.windows.getCurrent();
  return openSession({ windowId: id });
}
