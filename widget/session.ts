import { attempt } from '../lib/base/failure.ts';
import type { Tab } from '../lib/base/tabs.ts';
import { connectLocally } from '../lib/host/connect-locally.ts';
import { Host } from '../lib/host/host.ts';
import { PRIVATE_MODE } from '../lib/host/places.ts';
import type { SiteConfig } from '../lib/host/setup.ts';
import { createSession, type Session } from '../lib/host/store.ts';
import { openAnyModel } from '../lib/models/connect/open-any-model.ts';
import { createIndexedDbStore } from '../lib/store/indexed-db-store.ts';
import type { KeyValueStore } from '../lib/store/key-value-store.ts';
import type { WidgetContext } from './features/context.ts';
import { features } from './features/index.ts';
import type { WidgetOptions } from './options/options.ts';

export interface WidgetSession {
  session: Session;
  optionsChanged(before: WidgetOptions): void;
  /** Saves nothing more, since the chats of later pages have gone on with the conversation. */
  abandon(): void;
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

function hostTab(): Tab {
  return { id: 0, windowId: 0, url: location.href, title: document.title, incognito: false };
}

/** A host that runs in the page, and a session with it. */
export function startSession(
  given: Omit<WidgetContext, 'session' | 'onChange'>,
  sessionStore: KeyValueStore,
): WidgetSession {
  const { options, notes } = given;
  const watchers: ((before: WidgetOptions) => void)[] = [];
  const widget: WidgetContext = {
    ...given,
    session: Promise.resolve().then(() => session),
    onChange: (pick, changed) => watchers.push((before) => pick(before) !== pick(options()) && changed()),
  };
  const name = ['sidelong', options().storageKey].filter(Boolean).join(':');
  // A private chat's words go with the page, but the next page must be private too.
  const privateKey = `${name}:private`;
  void attempt(() => sessionStore.set({ [PRIVATE_MODE]: privateKey in sessionStorage }));
  const host = new Host({
    store: createIndexedDbStore(name),
    sessionStore,
    // Visitors should find no log on their disks, and a short visit need not load the code that writes one.
    log: { store: sessionStore, batch: 50 },
    tabs: { front: async () => hostTab(), get: async () => hostTab(), list: async () => [hostTab()] },
    openModel: (choice, access) =>
      openAnyModel(choice, access, () => import('../lib/models/on-device/wllama-engine.ts')),
    site: () => siteConfig(options()),
    stayAwake: () => () => {},
    features: features.map((feature) => (started) => feature.create(started, widget)),
  });
  const session: Session = createSession(connectLocally(host, hostTab));
  session.store.subscribe(async ({ state }, before) => {
    if (state?.private === before.state?.private) return;
    const on = await host.threads.isPrivate();
    void attempt(() =>
      on ? sessionStorage.setItem(privateKey, 'on') : sessionStorage.removeItem(privateKey),
    );
  });
  widget.onChange(
    (given) => JSON.stringify(siteConfig(given).model),
    () => void host.changed('settings'),
  );

  notes.leaving.answer = () => {
    const { state } = session.store.getState();
    return state?.run && !state.private && state.conversation.messages.at(-1);
  };
  const { answer, task } = notes.arrived;
  if (answer && !task)
    void attempt(async () => (await import('./between-pages/resume-answer.ts')).resumeAnswer(host, answer));

  // Not every browser has an event for `pushState`, and patching it would change the host page.
  const watch = setInterval(() => {
    for (const view of host.views) {
      if (view.tab.url !== location.href || view.tab.title !== document.title) void view.show(hostTab());
    }
  }, 300);

  return {
    session,
    optionsChanged: (before) => {
      for (const watcher of watchers) watcher(before);
    },
    abandon: () => host.threads.abandon(),
    end: () => {
      clearInterval(watch);
      host.threads.stopAll();
      session.close();
    },
  };
}
