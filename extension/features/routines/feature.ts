import { sleep } from '../../../lib/base/async.ts';
import { SidelongError, toFailure } from '../../../lib/base/failure.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import { type RoutineBrowser, routines } from '../../../lib/features/routines/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { toTab } from '../../chrome/tabs.ts';

const ALARM = 'routines';
const OWN_TAB = 'routine-tab';
const POLL_MS = 200;
const LOAD_MS = 45_000;
/** It also goes off this often, in case the clock or the time zone has changed. */
const CHECK_MS = 30 * 60_000;

async function openBehind(url: string): Promise<chrome.tabs.Tab> {
  const window = (await chrome.windows.getAll({ windowTypes: ['normal'] })).find(
    ({ incognito }) => !incognito,
  );
  if (window) return chrome.tabs.create({ windowId: window.id, url, active: false });
  const [tab] = (await chrome.windows.create({ url, state: 'minimized' }))?.tabs ?? [];
  if (!tab) throw new SidelongError('unreachable', 'No tab could be opened.');
  return tab;
}

const browser: RoutineBrowser = {
  async open(url): Promise<Tab> {
    const tab = toTab(await openBehind(url));
    await chrome.storage.session.set({ [OWN_TAB]: tab.id });
    return tab;
  },
  async loaded({ id }, signal): Promise<Tab> {
    for (const deadline = Date.now() + LOAD_MS; ; await sleep(POLL_MS, signal)) {
      const tab = await chrome.tabs.get(id);
      if (tab.url && (tab.status === 'complete' || Date.now() > deadline)) return toTab(tab);
      if (Date.now() > deadline) throw new SidelongError('unreachable', 'The page did not load.');
    }
  },
  async close(id): Promise<void> {
    if ((await chrome.storage.session.get(OWN_TAB))[OWN_TAB] !== id) return;
    const tabs = (await chrome.tabs.query({})).filter(
      (tab) => tab.id === id || (tab.openerTabId === id && !tab.active),
    );
    await chrome.tabs.remove(tabs.flatMap((tab) => tab.id ?? []));
  },
  async wakeAt(time): Promise<void> {
    if (time === undefined) await chrome.alarms.clear(ALARM);
    else
      await chrome.alarms.create(ALARM, {
        when: Math.min(time, Date.now() + CHECK_MS),
        periodInMinutes: CHECK_MS / 60_000,
      });
  },
  // The API is there only once its optional permission is granted.
  notify: async (title, message) =>
    void (await chrome.notifications?.create({
      type: 'basic',
      iconUrl: '/icons/icon-128.png',
      title,
      message,
    })),
};

export function chromeRoutines(host: Host): Feature {
  const feature = routines(host, browser);
  const wake = (): void => void feature.wake().catch((error: unknown) => host.notify(toFailure(error)));
  chrome.alarms.onAlarm.addListener(({ name }) => name === ALARM && wake());
  // Alarms may not outlive the browser or an update.
  chrome.runtime.onStartup.addListener(wake);
  chrome.runtime.onInstalled.addListener(wake);
  return feature;
}
