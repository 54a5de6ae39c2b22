import { untilAborted } from '../../lib/base/async.ts';
import { attempt, SidelongError } from '../../lib/base/failure.ts';
import type { Tab, Tabs } from '../../lib/base/tabs.ts';
import { httpUrl } from '../../lib/base/url.ts';

/** A page that shows a dialog cannot answer. */
const ASK_MS = 1000;

export function toTab(tab: chrome.tabs.Tab): Tab {
  return {
    id: tab.id ?? chrome.tabs.TAB_ID_NONE,
    windowId: tab.windowId,
    // Chrome withholds both for its own pages.
    url: tab.url ?? '',
    title: tab.title ?? '',
    incognito: tab.incognito,
  };
}

/**
 * Chrome also withholds the address of a window that a site opened on `about:blank` or a `blob:`, and yet lets
 * it be read. It is asked whose it is, so that the rules for that site hold in it.
 */
async function identified(found: chrome.tabs.Tab): Promise<Tab> {
  const tab = toTab(found);
  if (tab.url) return tab;
  const asking = chrome.scripting.executeScript({
    target: { tabId: tab.id },
    injectImmediately: true,
    func: () => ({ origin, href: location.href, title: document.title }),
  });
  const patience = AbortSignal.timeout(ASK_MS);
  const asked = await attempt(() => untilAborted(asking, patience));
  if (!asked.ok && patience.aborted) return { ...tab, silent: true };
  const page = asked.ok && asked.value[0]?.result;
  if (!page || !httpUrl(page.origin)) return tab;
  return { ...tab, url: page.href.startsWith('about:') ? `${page.origin}/` : page.href, title: page.title };
}

export async function tabWithId(id: number): Promise<Tab> {
  return identified(await chrome.tabs.get(id));
}

export async function frontTab(windowId: number): Promise<Tab> {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (!tab) throw new SidelongError('no_active_tab', 'The window that this chat began in is closed.');
  return identified(tab);
}

export const chromeTabs: Tabs = {
  front: frontTab,
  get: (id) => tabWithId(id).catch(() => undefined),
  list: async () => Promise.all((await chrome.tabs.query({})).map(identified)),
};
