import { overlayStrings } from '../../components/strings/overlay.ts';
import type { Host } from '../../lib/session/host.ts';
import { openOverlay, toggleOverlay } from './overlay.ts';

/** The context menu and the keyboard shortcuts. */
export function installMenus(host: Host): void {
  chrome.runtime.onInstalled.addListener(async () => {
    await chrome.contextMenus.removeAll();
    chrome.contextMenus.create({
      id: 'open-overlay',
      title: overlayStrings.overlayMenu,
      contexts: ['page', 'frame'],
    });
  });

  chrome.contextMenus.onClicked.addListener(({ menuItemId }, tab) => {
    if (menuItemId === 'open-overlay' && tab?.id !== undefined) void openOverlay(host, tab.id);
  });

  chrome.commands.onCommand.addListener((command, tab) => {
    if (command === 'toggle-overlay' && tab?.id !== undefined) void toggleOverlay(host, tab.id);
  });
}
