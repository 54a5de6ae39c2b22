import { SidelongError } from '../../lib/common/failure.ts';
import type { Tab } from '../../lib/page/pages.ts';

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

export async function frontTab(windowId: number): Promise<Tab> {
  const [tab] = await chrome.tabs.query({ active: true, windowId });
  if (!tab) throw new SidelongError('no_active_tab', 'The window that this chat began in is closed.');
  return toTab(tab);
}

export async function listTabs(): Promise<Tab[]> {
  return (await chrome.tabs.query({})).map(toTab);
}
