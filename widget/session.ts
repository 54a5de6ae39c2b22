import { createIndexedDbStore } from '../lib/history/indexed-db-store.ts';
import { createMemoryStore } from '../lib/history/memory-store.ts';
import { openAnyModel } from '../lib/models/open-any-model.ts';
import { watchTools } from '../lib/page/webmcp/watch.ts';
import { connectLocally } from '../lib/session/connect-locally.ts';
import { Host } from '../lib/session/host.ts';
import type { SiteConfig } from '../lib/session/platform.ts';
import { createSession, type Session } from '../lib/session/store.ts';
import { WORKSPACE_TOPIC } from '../lib/site/tools/site-access.ts';
import { siteTools } from '../lib/site/tools/site-tools.ts';
import { PAGE_TOOLS_TOPIC } from '../lib/tools/webmcp/access.ts';
import type { WidgetOptions, WidgetTool } from './options.ts';
import { hostPages, hostTab } from './pages.ts';
import { followSelection } from './selection.ts';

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
      return map ? (await import('./site-map.ts')).openSiteMap(map) : undefined;
    },
    hands: async () => (await import('./hands.ts')).hostHands(options()),
    findPublishers: async () => {
      const { tools } = options();
      const possible = tools || document.modelContext || frames.length;
      return possible ? (await import('./publishers.ts')).hostPublishers(tools) : [];
    },
    voice: async () => (await import('./voice.ts')).pageVoice(host, options()),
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
