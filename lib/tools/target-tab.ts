import { SidelongError } from '../base/failure.ts';
import type { Tab } from '../base/tabs.ts';
import type { ToolContext } from './tool.ts';

/** The tab that a call concerns unless it names another, as it is now. */
export async function targetTab({
  host,
  tab,
  pinnedTabId,
}: Pick<ToolContext, 'host' | 'tab' | 'pinnedTabId'>): Promise<Tab> {
  const { pages } = host.platform;
  if (pinnedTabId === undefined) return pages.front(tab.windowId);
  const pinned = (await pages.list()).find(({ id }) => id === pinnedTabId);
  if (!pinned) throw new SidelongError('tab_closed', 'The tab that this action began in is closed.');
  return pinned;
}
