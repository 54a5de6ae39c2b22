import { expect, onTestFinished } from 'vitest';
import type { Tab } from '../../lib/base/tabs.ts';
import { Host } from '../../lib/host/host.ts';
import type { Platform } from '../../lib/host/setup.ts';
import { createSession } from '../../lib/host/store.ts';
import { openModel } from '../../lib/models/connect/open-model.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { assertSampled } from '../formats/samples.ts';
import { startModelServer } from '../servers/model-server.ts';

const TAB: Tab = { id: 1, windowId: 1, url: 'https://a.example/page', title: 'A page', incognito: false };

/**
 * A real host over memory stores and a model server, gone when the test ends. Only the pages are a stand-in.
 * Pass another host's `store` and `sessionStore` for a second widget or a restarted worker.
 */
export async function startHost(overrides: Partial<Platform> = {}) {
  const model = await startModelServer();
  const tabs = new Map<number, Tab>();
  const { kind = 'extension', store = createMemoryStore() } = overrides;
  const platform: Platform = {
    kind,
    store,
    // In the same store, so that `stored` shows all that reaches the disk.
    logStore: kind === 'extension' ? store : undefined,
    sessionStore: createMemoryStore(),
    openModel,
    ...overrides,
    pages: {
      front: async (windowId) => tabs.get(windowId) ?? TAB,
      list: async () => [...tabs.values()],
      read: async ({ title, url }) => ({
        title,
        url,
        passages: [{ markdown: 'The tide turns twice a day.' }],
        gaps: [],
      }),
      selection: async () => ({ text: '' }),
      reveal: async () => true,
      ...overrides.pages,
    },
  };
  const host = new Host(platform);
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
    const keys = await platform.store.keys('');
    return JSON.stringify([keys, await platform.store.get(keys)]);
  };

  return { host, model, store: platform.store, sessionStore: platform.sessionStore, openView, stored };
}
