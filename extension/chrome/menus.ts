import type { Tab } from '../../lib/base/tabs.ts';
import { toTab } from './tabs.ts';

const items: chrome.contextMenus.CreateProperties[] = [];

async function createItems(): Promise<void> {
  await chrome.contextMenus.removeAll();
  for (const item of items) chrome.contextMenus.create(item);
}

/** Adds to the context menu. Call it as the worker starts. */
export function addMenuItem(
  item: chrome.contextMenus.CreateProperties,
  choose: (tab: Tab, click: chrome.contextMenus.OnClickData) => unknown,
): void {
  if (!items.length) chrome.runtime.onInstalled.addListener(createItems);
  items.push(item);
  chrome.contextMenus.onClicked.addListener((click, tab) => {
    if (click.menuItemId === item.id && tab?.id !== undefined) void choose(toTab(tab), click);
  });
}

/** `name` is among the manifest's commands. */
export function onShortcut(name: string, press: (tab: Tab) => unknown): void {
  chrome.commands.onCommand.addListener((command, tab) => {
    if (command === name && tab?.id !== undefined) void press(toTab(tab));
  });
}
