import { attempt, SidelongError } from '../../lib/base/failure.ts';
import type { Tab } from '../../lib/base/tabs.ts';
import type { Host } from '../../lib/host/host.ts';
import type { View } from '../../lib/host/view.ts';
import { forgetTab } from '../../lib/tools/allowed-tabs.ts';
import { type AwakeMessage, placeSchema } from '../chrome/messages.ts';
import { overlayIn } from '../chrome/overlay.ts';
import { isExtensionPage } from '../chrome/senders.ts';
import { onTabUpdated } from '../chrome/tab-updates.ts';
import { frontTab, tabWithId } from '../chrome/tabs.ts';

/** Finds the tab that a view is about, as it is now. */
type Locate = () => Promise<Tab>;

/** Throws unless the port is one of Sidelong's own views. */
async function admit({ name, sender }: chrome.runtime.Port): Promise<Locate> {
  const place = placeSchema.parse(JSON.parse(name));
  const tabId = sender?.tab?.id;
  if (isExtensionPage(sender)) {
    if ('windowId' in place) return () => frontTab(place.windowId);
    if (tabId !== undefined && (await overlayIn(tabId))?.token === place.overlayToken) {
      return () => tabWithId(tabId);
    }
  }
  throw new SidelongError('forbidden', 'Only Sidelong’s own views may connect.');
}

/** Asked of Chrome, since a view that is open has no port for a moment after the worker wakes. */
async function anyPageOpen(): Promise<boolean> {
  return (await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL', 'POPUP', 'TAB'] })).length > 0;
}

/** Connects each panel, overlay and settings page to the host, and moves it along with its tab. */
export function serveViews(host: Host): void {
  const views = new Map<View, Locate>();

  /** Counts each view's look-ups, since a slow one must not undo a later one. */
  const lookUps = new WeakMap<View, number>();

  async function follow(view: View, locate: Locate): Promise<void> {
    const lookUp = (lookUps.get(view) ?? 0) + 1;
    lookUps.set(view, lookUp);
    const found = await attempt(locate);
    if (found.ok && lookUps.get(view) === lookUp) await view.moveTo(found.value);
  }

  async function open(port: chrome.runtime.Port): Promise<View> {
    const locate = await admit(port);
    // A port can close before its disconnect event arrives.
    const view = host.connect(await locate(), (message) => void attempt(() => port.postMessage(message)));
    views.set(view, locate);
    void follow(view, locate);
    return view;
  }

  chrome.runtime.onConnect.addListener((port) => {
    const opened = open(port).catch(() => port.disconnect());
    port.onMessage.addListener(async (message) => (await opened)?.receive(message));
    port.onDisconnect.addListener(async () => {
      const view = await opened;
      if (view && views.delete(view)) view.close();
    });
  });

  function followAll(): void {
    for (const [view, locate] of views) void follow(view, locate);
  }
  chrome.tabs.onActivated.addListener(followAll);
  chrome.tabs.onAttached.addListener(followAll);
  onTabUpdated(followAll, anyPageOpen);
  chrome.tabs.onRemoved.addListener((tabId) => void Promise.all([forgetTab(host, tabId), host.leave(tabId)]));
  // Whoever wrote them.
  chrome.storage.local.onChanged.addListener(
    ({ settings, keys }) => (settings || keys) && void host.changed('settings'),
  );

  // It fails when no view is open, which is fine.
  void attempt(() => chrome.runtime.sendMessage<AwakeMessage>('sidelong.awake'));
}
