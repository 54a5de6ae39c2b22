import { attempt } from '../../../lib/base/failure.ts';
import { type BridgeBrowser, bridgeOf } from '../../../lib/features/bridge/bridge.ts';
import { BRIDGE_KEY } from '../../../lib/features/bridge/config.ts';
import { bridge } from '../../../lib/features/bridge/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { offscreen } from '../../chrome/offscreen.ts';
import { showView } from '../../chrome/overlay.ts';

const ALARM = 'bridge';
const BEAT_MS = 2000;

const waker = offscreen<typeof import('./waker.offscreen.ts')>('waker');

/** The worker is not only kept awake, but brought back within seconds if it dies. An alarm could take a minute. */
function keepRunning(): () => void {
  const beat = (): void => void attempt(() => waker.wakeAfter(2 * BEAT_MS));
  const timer = setInterval(beat, BEAT_MS);
  beat();
  return () => clearInterval(timer);
}

/** Keeps the line to `sidelong bridge` while it is on in Settings. While it is off, nothing runs. */
export function chromeBridge(host: Host): Feature {
  const browser: BridgeBrowser = {
    dial: (url) => new WebSocket(url),
    keepRunning,
    showView: (tab) => showView(host, tab),
  };

  async function apply(): Promise<void> {
    if (!(await bridgeOf(host).apply(browser))) await chrome.alarms.clear(ALARM);
    // A bridge cannot wake the worker, which sleeps 30 s after its last event. Any sooner and it never would.
    else await chrome.alarms.create(ALARM, { periodInMinutes: 1 });
  }

  void apply();
  chrome.runtime.onStartup.addListener(apply);
  chrome.alarms.onAlarm.addListener(({ name }) => name === ALARM && apply());
  chrome.storage.local.onChanged.addListener((changes) => {
    if (changes[BRIDGE_KEY] || changes.keys) void apply();
  });
  return bridge();
}
