import { attempt } from '../../base/failure.ts';
import { oncePer } from '../../base/once-per.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import type { Replay } from './actions/call.ts';
import type { SiteSource } from './actions/site-source.ts';
import type { SiteAccess } from './tools/site-access.ts';

/** What the extension or the widget supplies for site maps. */
export interface MapAdapters extends Pick<SiteAccess, 'extract' | 'endsAtPageLoad'> {
  source(): Promise<SiteSource>;
}

declare module '../../host/feature.ts' {
  interface Features {
    'site-maps': FeatureWith<typeof import('./commands.ts')> & { access(): Promise<SiteAccess> };
  }
  interface Feature {
    /** Changes how the steps of stored actions run. */
    replay?(): Promise<Replay>;
  }
}

/** Stored actions, page state and saved context, from actions.json maps. It needs `acting`. */
export function siteMaps(host: Host, { source, ...page }: MapAdapters): Features['site-maps'] {
  const actionsOf = oncePer(async (from: SiteSource) => {
    const { SiteActions } = await import('./actions/site-actions.ts');
    const replay = await host.features.find((feature) => feature.replay)?.replay?.();
    return new SiteActions(from, host.sessionStore, replay);
  });
  const access = async (): Promise<SiteAccess> => ({ ...page, actions: await actionsOf(await source()) });
  const offer = (): Promise<typeof import('./tools/offer.ts')> => import('./tools/offer.ts');
  return {
    name: 'site-maps',
    access,
    commands: () => import('./commands.ts'),
    blocks: async (tool, tab) => (await (await access()).actions.catalog(tab.url)).blocks(tool),
    moreTools: async () => (await offer()).hiddenTools(await access()),
    tools: async (_, tab) => {
      if (!tab) return [];
      const offered = await attempt(async () => (await offer()).offerTools(await access(), tab.url));
      // A map that cannot be loaded must not take the chat down with it.
      if (!offered.ok) host.notify(offered.failure);
      return offered.ok ? offered.value : [];
    },
  };
}
