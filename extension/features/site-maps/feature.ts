import type { SiteAccess } from '../../../lib/features/site-maps/tools/site-access.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { chromeStore } from '../../chrome/storage.ts';
import type { StateScript } from './state.content.ts';

const state = contentScript<StateScript>('state');
let access: Promise<SiteAccess> | undefined;

async function open(): Promise<SiteAccess> {
  const { Workspace } = await import('../../../lib/features/workspace/files/workspace.ts');
  const { SiteActions } = await import('../../../lib/features/site-maps/actions/site-actions.ts');
  const workspace = new Workspace(chromeStore(chrome.storage.local));
  return {
    workspace,
    actions: new SiteActions(workspace, chromeStore(chrome.storage.session)),
    extract: (tab, extractors) => state({ tabId: tab.id }, 'extract', extractors),
  };
}

/** The workspace and its maps, set up on first use so that waking the worker stays quick. */
export function siteMaps(): Promise<SiteAccess> {
  access ??= open();
  return access;
}
