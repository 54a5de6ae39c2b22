import { type BridgeBrowser, bridgeOf } from '../../lib/bridge/bridge.ts';
import { BRIDGE_KEY } from '../../lib/bridge/config.ts';
import type { Tab } from '../../lib/page/pages.ts';
import type { Host } from '../../lib/session/host.ts';
import { openOverlay } from './overlay.ts';

const ALARM = 'bridge';

/** Chrome lets only a click open the side panel, so a question that finds none open gets the overlay. */
async function showView(host: Host, tab?: Tab): Promise<void> {
  if ((await chrome.runtime.getContexts({ contextTypes: ['SIDE_PANEL'] })).length) return;
  const id = tab?.id ?? (await chrome.tabs.query({ active: true, lastFocusedWindow: true }))[0]?.id;
  if (id === undefined) return;
  await chrome.tabs.update(id, { active: true });
  // The user may be typing in the page.
  await openOverlay(host, id, { focus: false });
}

/** Keeps the line to `sidelong bridge` while it is on in Settings. While it is off, nothing runs. */
export function followBridge(host: Host): void {
  const browser: BridgeBrowser = {
    dial: (url) => new WebSocket(url),
    showView: (tab) => showView(host, tab),
  };

  async function apply(): Promise<void> {
    // Nothing else would wake a worker that Chrome has killed.
    if (await bridgeOf(host).apply(browser)) await chrome.alarms.create(ALARM, { periodInMinutes: 0.5 });
    else await chrome.alarms.clear(ALARM);
  }

  void apply();
  chrome.runtime.onStartup.addListener(apply);
  chrome.alarms.onAlarm.addListener(apply);
  chrome.storage.local.onChanged.addListener((changes) => {
    if (changes[BRIDGE_KEY] || changes.keys) void apply();
  });
}
