import { reading } from '../../../lib/features/reading/feature.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { carryOverlay } from '../../chrome/overlay.ts';
import { toTab } from '../../chrome/tabs.ts';
import { readAttachedFile } from './files.ts';
import { installMenus } from './menus.ts';
import { readTab, revealInTab } from './reading.ts';
import { followSelection, selectionIn } from './selection.ts';

export function chromeReading(host: Host): Feature {
  followSelection(host);
  installMenus(host);
  return reading(host, {
    read: readTab,
    readFile: readAttachedFile,
    reveal: revealInTab,
    selection: selectionIn,
    open: async ({ id, windowId }, url) =>
      toTab(await chrome.tabs.create({ windowId, openerTabId: id, url })),
    keepChat: (from, to) => carryOverlay(host, from.id, to.id),
  });
}
