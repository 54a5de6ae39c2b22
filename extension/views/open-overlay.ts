import type { Session } from '../../lib/host/store.ts';
import type { PageMessage } from '../chrome/messages.ts';

/** Asks the worker for an overlay on the tab that the session is about. */
export async function openOverlay(session: Session): Promise<void> {
  const tabId = session.store.getState().state?.tab.id;
  if (tabId !== undefined) await chrome.runtime.sendMessage<PageMessage>({ type: 'overlay.open', tabId });
}
