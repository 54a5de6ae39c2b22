import { type BridgeBrowser, bridgeOf } from '../../../lib/features/bridge/bridge.ts';
import { BRIDGE_KEY } from '../../../lib/features/bridge/config.ts';
import { bridge } from '../../../lib/features/bridge/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { showView } from '../../chrome/overlay.ts';

const ALARM = 'bridge';

/** Keeps the line to `sidelong bridge` while it is on in Settings. While it is off, nothing runs. */
export function chromeBridge(host: Host): Feature {
  const browser: BridgeBrowser = {
    dial: (url) => new WebSocket(url),
    showView: (tab) => showView(host, tab),
  };

  async function apply(): Promise<void> {
    if (!(await bridgeOf(host).apply(browser))) await chrome.alarms.clear(ALARM);
    // A bridge cannot wake the worker, which sleeps 30 s after its last event. Any sooner and it never would.
    else await chrome.alarms.create(ALARM, { periodInMinutes: 1 });
  }

  void apply();
  chrome.runtime.onStartup.addListener(apply);
  chrome.alarms.onAlarm.addListener(apply);
  chrome.storage.local.onChanged.addListener((changes) => {
    if (changes[BRIDGE_KEY] || changes.keys) void apply();
  });
  return bridge();
}
