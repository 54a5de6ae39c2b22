import type { SiteAccess } from '../../lib/site/tools/site-access.ts';
import type { StateScript } from '../content/state.ts';
import { contentScript } from './content-script.ts';
import { chromeStore } from './storage.ts';

const state = contentScript<StateScript>('state');
let access: Promise<SiteAccess> | undefined;

async function open(): Promise<SiteAccess> {
  const { Workspace } = await import('../../lib/site/workspace/workspace.ts');
  const { SiteActions } = await import('../../lib/site/actions/site-actions.ts');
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
