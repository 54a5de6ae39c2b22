type Listener = Parameters<typeof chrome.tabs.onUpdated.addListener>[0];

const listeners: Listener[] = [];
let beginnings = 0;

function begin(): void {
  beginnings++;
  const { onUpdated } = chrome.tabs;
  for (const each of listeners) if (!onUpdated.hasListener(each)) onUpdated.addListener(each);
}

/**
 * Listens to tabs' updates, and stops after a load if that is no longer `needed`: Chrome wakes the worker for
 * every page that loads while anything listens. A view that opens, a write to storage and the worker's next start
 * each begin it again, so `needed` must depend on nothing else.
 */
export function onTabUpdated(listener: Listener, needed: () => Promise<boolean>): void {
  const whileNeeded: Listener = async (tabId, change, tab) => {
    listener(tabId, change, tab);
    if (change.status !== 'complete') return;
    const asked = beginnings;
    if (!(await needed()) && asked === beginnings) chrome.tabs.onUpdated.removeListener(whileNeeded);
  };

  if (!listeners.length) {
    chrome.runtime.onConnect.addListener(begin);
    for (const area of [chrome.storage.local, chrome.storage.session]) area.onChanged.addListener(begin);
  }
  listeners.push(whileNeeded);
  begin();
}
