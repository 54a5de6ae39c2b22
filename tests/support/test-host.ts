import { expect, onTestFinished } from 'vitest';
import type { Tab } from '../../lib/base/tabs.ts';
import { acting } from '../../lib/features/acting/feature.ts';
import { bridge } from '../../lib/features/bridge/feature.ts';
import { mcp } from '../../lib/features/mcp/feature.ts';
import { prompts } from '../../lib/features/prompts/feature.ts';
import { reading } from '../../lib/features/reading/feature.ts';
import { siteMaps } from '../../lib/features/site-maps/feature.ts';
import { teach } from '../../lib/features/teach/feature.ts';
import { replay } from '../../lib/features/teach/replay/feature.ts';
import { voice } from '../../lib/features/voice/feature.ts';
import { webmcp } from '../../lib/features/webmcp/feature.ts';
import { workspace } from '../../lib/features/workspace/feature.ts';
import { Host } from '../../lib/host/host.ts';
import { createSession } from '../../lib/host/store.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { assertSampled } from '../formats/samples.ts';
import { startModelServer } from '../servers/model-server.ts';

const TAB: Tab = { id: 1, windowId: 1, url: 'https://a.example/page', title: 'A page', incognito: false };

/** The features that need no adapter, and those whose stand-in is given. */
function featuresFor({
  tools,
  driver,
  workspace: files,
  source = files,
  publishers,
  signInWindow,
  voice: access,
  features = [],
}) {
  return [
    prompts,
    tools && (() => ({ name: 'test', tools: async () => tools })),
    source && ((host) => siteMaps(host, { source: async () => source, endsAtPageLoad: false })),
    source && replay,
    files && ((host) => workspace(host, async () => files)),
    files && ((host) => teach(host, async () => {})),
    (host) => mcp(host, signInWindow),
    driver && ((host) => acting(host, async () => driver, { hasBrowser: true })),
    publishers && ((host) => webmcp(host, publishers)),
    () => voice(async () => access),
    bridge,
    ...features,
  ].filter(Boolean);
}

/**
 * A real host over memory stores and a model server, gone when the test ends. Only the pages are a stand-in.
 * Pass another host's `store` and `sessionStore` for a second widget or a restarted worker.
 */
export async function startHost(given = {}) {
  const model = await startModelServer();
  const tabs = new Map<number, Tab>();
  const pages = {
    front: async (windowId) => tabs.get(windowId) ?? TAB,
    list: async () => [...tabs.values()],
    get: async (id) => (await pages.list()).find((tab) => tab.id === id),
    read: async ({ title, url }) => ({
      title,
      url,
      passages: [{ markdown: 'The tide turns twice a day.' }],
      gaps: [],
    }),
    selection: async () => ({ text: '' }),
    reveal: async () => true,
    ...given.pages,
  };
  const { inWidget, store = createMemoryStore(), sessionStore = createMemoryStore() } = given;
  const host = new Host({
    tabs: pages,
    openModel,
    site: () => ({}),
    stayAwake: () => () => {},
    // In the same store, so that `stored` shows all that reaches the disk.
    log: inWidget ? { store: sessionStore, batch: 50 } : { store, batch: 1 },
    ...given,
    store: inWidget ? { ...store, shared: true } : store,
    sessionStore,
    features: [(started) => reading(started, pages), ...featuresFor(given)],
  });
  await host.settings.update({ model: { provider: 'custom', baseUrl: model.baseUrl, id: 'test-model' } });
  onTestFinished(async () => {
    host.threads.stopAll();
    await model.close();
    assertSampled(await store.keys('').catch(() => []));
  });

  /** A panel beside a tab, with its first snapshot in. */
  async function openView(fields: Partial<Tab> = {}) {
    const tab = { ...TAB, ...fields };
    tabs.set(tab.windowId, tab);
    let view: ReturnType<Host['connect']>;
    const session = createSession((receive) => {
      view = host.connect(tab, receive);
      return { send: (message) => void view.receive(message), close: () => view.close() };
    });
    await host.inTurn(() => undefined);
    const state = () => session.store.getState().state;
    /** Waits until the answer is finished and stored. */
    async function idle() {
      await expect.poll(() => state().run).toBeNull();
      await host.threads.shelves.front(state().conversation.shelf);
      await host.inTurn(() => undefined);
    }
    return {
      ...session,
      state,
      idle,
      notices: () => session.store.getState().notices,
      /** The text of each message. */
      texts: () =>
        state().conversation.messages.map((message) =>
          message.role === 'user'
            ? message.text
            : message.parts.map((part) => (part.type === 'text' ? part.text : '')).join(''),
        ),
      async ask(text: string) {
        await session.request('chat.send', { text });
        await idle();
      },
      async goTo(url: string) {
        tabs.set(tab.windowId, { ...tab, url });
        await view.show({ ...tab, url });
      },
    };
  }

  /** Everything in the lasting store, as JSON. */
  const stored = async () => {
    const keys = await store.keys('');
    return JSON.stringify([keys, await store.get(keys)]);
  };

  return { host, model, store, sessionStore, openView, stored };
}
