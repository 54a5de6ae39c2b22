import type { Tab } from '../../../base/tabs.ts';
import type { Host } from '../../../host/host.ts';
import type { Extraction } from '../../../page/extract.ts';
import type { Extractor } from '../../../page/field-schema.ts';
import type { SiteActions } from '../actions/site-actions.ts';

export interface SiteAccess {
  actions: SiteActions;
  extract(tab: Tab, extractors: Extractor[]): Promise<Extraction>;
  /** The host lives in the page, as the widget's does. */
  endsAtPageLoad: boolean;
}

/** The topic that views watch for changes to maps and files. */
export const WORKSPACE_TOPIC = 'workspace';

export const siteAccessOf = (host: Host): Promise<SiteAccess> => host.feature('site-maps').access();
