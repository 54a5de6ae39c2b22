import { siteTools } from '../lib/features/site-maps/feature.ts';
import { WORKSPACE_TOPIC } from '../lib/features/site-maps/tools/site-access.ts';
import { PAGE_TOOLS_TOPIC } from '../lib/features/webmcp/access.ts';
import { watchTools } from '../lib/features/webmcp/watch.ts';
import { connectLocally } from '../lib/host/connect-locally.ts';
import { Host } from '../lib/host/host.ts';
import type { SiteConfig } from '../lib/host/setup.ts';
import { createSession, type Session } from '../lib/host/store.ts';
import { openAnyModel } from '../lib/models/connect/open-any-model.ts';
import { createIndexedDbStore } from '../lib/store/indexed-db-store.ts';
import { createMemoryStore } from '../lib/store/memory-store.ts';
import { hostPages, hostTab } from './features/reading.ts';
import { followSelection } from './features/selection.ts';
import type { WidgetOptions, WidgetTool } from './options/options.ts';

export interface WidgetSession {
  session: Session;
  optionsChanged(before: WidgetOptions): void;
  end(): void;
}

function siteConfig(options: WidgetOptions): SiteConfig {
  const { baseUrl, model = 'default', contextTokens, headers, fetch, catalog, systemPrompt } = options;
  return {
    model: baseUrl ? { provider: 'custom', baseUrl, id: model, contextTokens } : undefined,
    access: { headers, fetch, catalog },
    systemPrompt,
  };
}

const nameOf = ({ name }: WidgetTool): string => name;

/** A host that runs in the page, and a session with it. */
export function startSession(options: () => WidgetOptions): WidgetSession {
  const host: Host = new Host({
    kind: 'widget',
    store: createIndexedDbStore(['sidelong', options().storageKey].filter(Boolean).join(':')),
    sessionStore: createMemoryStore(),
    pages: hostPages,
    openModel: (choice, access) =>
      openAnyModel(choice, access, () => import('../lib/models/on-device/wllama-engine.ts')),
    site: () => siteConfig(options()),
    siteMaps: async () => {
      const { map } = options();
      return map ? (await import('./features/site-maps.ts')).openSiteMap(map) : undefined;
    },
    hands: async () => (await import('./features/acting.ts')).hostHands(options()),
    findPublishers: async () => {
      const { tools } = options();
      const possible = tools || document.modelContext || frames.length;
      return possible ? (await import('./features/publishers.ts')).hostPublishers(tools) : [];
    },
    voice: async () => (await import('./features/voice-access.ts')).pageVoice(host, options()),
    toolSources: [siteTools],
  });
  const session = createSession(connectLocally(host, hostTab));

  const lifetime = new AbortController();
  followSelection(() => void host.changed('selection'), lifetime.signal);

  const toolsChanged = (): void => void host.changed(PAGE_TOOLS_TOPIC);
  watchTools(toolsChanged, lifetime.signal);
  if (options().tools?.length) toolsChanged();

  // Not every browser has an event for `pushState`, and patching it would change the host page.
  const watch = setInterval(() => {
    for (const view of host.views) {
      if (view.tab.url !== location.href || view.tab.title !== document.title) void view.show(hostTab());
    }
  }, 300);

  return {
    session,
    optionsChanged: (before) => {
      const [was, is] = [before, options()].map((given) => JSON.stringify(siteConfig(given).model));
      if (was !== is) void host.changed('settings');
      if (`${before.tools?.map(nameOf)}` !== `${options().tools?.map(nameOf)}`) toolsChanged();
      if (before.map !== options().map) void host.changed(WORKSPACE_TOPIC);
    },
    end: () => {
      lifetime.abort();
      clearInterval(watch);
      host.threads.stopAll();
      session.close();
    },
  };
}
