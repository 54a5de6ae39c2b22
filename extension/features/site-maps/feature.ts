import { siteMaps } from '../../../lib/features/site-maps/feature.ts';
import { workspaceOf } from '../../../lib/features/workspace/workspace-of.ts';
import type { Feature } from '../../../lib/host/feature.ts';
import type { Host } from '../../../lib/host/host.ts';
import { contentScript } from '../../chrome/content-script.ts';
import type { StateScript } from './state.content.ts';

const state = contentScript<StateScript>('state');

/** The maps are those of the workspace. */
export function chromeSiteMaps(host: Host): Feature {
  return siteMaps(host, {
    source: () => workspaceOf(host),
    extract: (tab, extractors) => state({ tabId: tab.id }).extract(extractors),
    endsAtPageLoad: false,
  });
}
