import { SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Host } from '../../../host/host.ts';
import type { Workspace } from '../../workspace/files/workspace.ts';
import type { SiteActions } from '../actions/site-actions.ts';
import type { Extractor } from '../map/schema.ts';
import type { Extraction } from '../state/extract.ts';

/** What a platform supplies for site maps. */
export interface SiteAccess {
  actions: SiteActions;
  /** Absent in the widget, which has only the map that its site gives it. */
  workspace?: Workspace;
  extract(tab: Tab, extractors: Extractor[]): Promise<Extraction>;
}

/** The topic that views watch for changes to maps and files. */
export const WORKSPACE_TOPIC = 'workspace';

export async function workspaceOf(host: Host): Promise<Workspace> {
  const workspace = (await host.platform.siteMaps?.())?.workspace;
  if (!workspace) throw new SidelongError('capability_unavailable', 'Only the extension has a workspace.');
  return workspace;
}
