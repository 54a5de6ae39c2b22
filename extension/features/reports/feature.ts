import { attempt, SidelongError, toFailure } from '../../../lib/base/failure.ts';
import { newId } from '../../../lib/base/id.ts';
import { originOf } from '../../../lib/base/site.ts';
import type { Tab } from '../../../lib/base/tabs.ts';
import { reports } from '../../../lib/features/reports/feature.ts';
import { anyLauncher, launchersAt, removeLauncher } from '../../../lib/features/reports/launchers.ts';
import type { ReportWindows } from '../../../lib/features/reports/tools.ts';
import type { Report } from '../../../lib/features/site-maps/map/overlay.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { isExtensionPage } from '../../chrome/senders.ts';
import { onTabUpdated } from '../../chrome/tab-updates.ts';
import { toTab } from '../../chrome/tabs.ts';
import type { ReportScript } from './report.content.ts';
import { type ReportMessage, reportMessageSchema, shownKey } from './shown.ts';

const script = contentScript<ReportScript>('report');

/** The document now in the tab. What was allowed for one site must not reach another that the tab has gone to. */
async function documentOf({ id: tabId, url }: Tab): Promise<chrome.scripting.InjectionTarget> {
  const [top] = await chrome.scripting.executeScript({ target: { tabId }, func: () => location.href });
  if (top && originOf(top.result ?? '') === originOf(url)) return { tabId, documentIds: [top.documentId] };
  throw new SidelongError('tab_changed', `The tab has left ${originOf(url)}.`);
}

async function show(host: Host, tab: Tab, report: Report, launcher?: string): Promise<string> {
  const target = await documentOf(tab);
  const token = newId() + newId();
  await chrome.storage.session.set({ [shownKey(tab.id)]: { token, report, launcher } });
  const { theme } = await host.settings.read();
  const url = chrome.runtime.getURL(
    `report/index.html#${new URLSearchParams({ tab: `${tab.id}`, token, theme })}`,
  );
  const { title, width, height } = report;
  await script(target).show(url, theme, { title, width, height });
  return newId();
}

/** Most pages have no launchers, and get no script. */
async function attachLaunchers(host: Host, tab: Tab, { evenIfNone = false } = {}): Promise<void> {
  const launchers = (await launchersAt(host.store, originOf(tab.url))).map(({ launcher }) => launcher);
  if (launchers.length || evenIfNone) await script(await documentOf(tab)).showLaunchers(launchers);
}

function reportWindows(host: Host): ReportWindows {
  return {
    show: (tab, report) => show(host, tab, report),
    close: async (tab) => {
      await chrome.storage.session.remove(shownKey(tab.id));
      await script({ tabId: tab.id }).close();
    },
    attachLaunchers: (tab) => attachLaunchers(host, tab),
  };
}

async function obey(
  host: Host,
  { type, id }: ReportMessage,
  sender: chrome.runtime.MessageSender,
): Promise<void> {
  if (!sender.tab) return;
  const tab = toTab(sender.tab);
  const { store } = host;
  if (type === 'report.forget' && isExtensionPage(sender)) {
    await removeLauncher(store, originOf(tab.url), id);
    await attachLaunchers(host, tab, { evenIfNone: true });
    await reportWindows(host).close(tab);
  } else if (type === 'report.launch' && sender.origin === originOf(tab.url)) {
    const installed = (await launchersAt(store, sender.origin)).find(({ launcher }) => launcher.id === id);
    if (installed) await show(host, tab, installed.report, id);
  }
}

export function chromeReports(host: Host): Feature {
  chrome.tabs.onRemoved.addListener((tabId) => chrome.storage.session.remove(shownKey(tabId)));
  onTabUpdated(
    (_, { status }, tab) => {
      if (status === 'complete' && !tab.incognito) void attempt(() => attachLaunchers(host, toTab(tab)));
    },
    () => anyLauncher(host.store),
  );
  chrome.runtime.onMessage.addListener((data, sender) => {
    const message = reportMessageSchema.safeParse(data).data;
    if (message) obey(host, message, sender).catch((error: unknown) => host.notify(toFailure(error)));
  });
  return reports(host, reportWindows(host));
}
