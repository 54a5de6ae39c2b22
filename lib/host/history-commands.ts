import * as z from 'zod/mini';
import { importedConversationSchema } from '../store/history/archive.ts';
import { batchOf } from '../store/history/batch.ts';
import { decode, encode } from '../store/history/format.ts';
import type { Library } from '../store/history/library.ts';
import { MAX_QUERY_LENGTH, MAX_TITLE_LENGTH } from '../store/history/limits.ts';
import { shelfOf } from '../store/history/shelf.ts';
import { command } from './command.ts';
import { forget } from './forget.ts';
import type { Host } from './host.ts';
import { PRIVATE_MODE } from './places.ts';
import { queueSchema, queueSlot } from './queue.ts';
import type { Thread } from './thread.ts';

/** The search that each asker has running. */
const searches = new Map<string, AbortController>();

function liveThread(host: Host, id: string): Thread | undefined {
  return host.threads.live().find(({ state }) => state.conversation.id === id);
}

/** Changes what is stored while no view can move, then brings the views up to date. */
async function change<T>(host: Host, work: (library: Library) => Promise<T>): Promise<T> {
  const library = await host.threads.shelves.library();
  try {
    return await host.inTurn(() => work(library));
  } finally {
    await host.changed('history');
  }
}

/** Makes every site's chat private, or ends all private chats. Incognito windows are apart from that. */
function setPrivate(host: Host, on: boolean): Promise<void> {
  return host.inTurn(async () => {
    if (on === (await host.threads.isPrivate())) return;
    await host.visits.endAll();
    await host.threads.endPrivate({ incognito: false });
    await host.sessionStore.set({ [PRIVATE_MODE]: on });
  });
}

/** Privacy that the user chooses holds on every site until they end it. Incognito windows have it site by site. */
export const startNew = command(
  z.optional(z.object({ private: z.boolean() })),
  async (choice, { host, tab, thread }) => {
    const { shelf } = thread.state.conversation;
    // A private chat that is visiting from another site ends there too.
    if (thread.state.private && shelf !== shelfOf(tab.url)) await host.open(tab, { private: true }, shelf);
    if (choice && !tab.incognito) await setPrivate(host, choice.private);
    await host.open(tab, choice ?? { private: tab.incognito || (await host.threads.isPrivate()) });
  },
);

/** A conversation opens only on its own shelf, which is the tab's unless one is given. */
export const open = command(
  z.object({ id: z.string(), shelf: z.optional(z.string()) }),
  async ({ id, shelf }, { host, tab }) => {
    // A private chat that is open there must be loaded to end, and no view may be showing it.
    if (shelf && (tab.incognito || (await host.threads.isPrivate())))
      await host.inTurn(() => host.threads.current({ shelf, incognito: tab.incognito }));
    await host.open(tab, { private: false, id }, shelf);
  },
);

export const list = command(
  z.object({
    shelf: z.optional(z.string()),
    words: z.optional(z.string().check(z.maxLength(MAX_QUERY_LENGTH))),
    limit: z.optional(z.number().check(z.minimum(1))),
    /** A request calls off the same asker's earlier one. */
    asker: z.optional(z.string()),
  }),
  async ({ asker, ...query }, { host }) => {
    const controller = new AbortController();
    if (asker) {
      searches.get(asker)?.abort();
      searches.set(asker, controller);
    }
    try {
      return await (await host.threads.shelves.library()).list(query, controller.signal);
    } finally {
      if (asker && !controller.signal.aborted) searches.delete(asker);
    }
  },
);

export const prepareSearch = command(z.void(), async (_, { host }) =>
  (await host.threads.shelves.library()).prepareSearch(),
);

/** As many of the first conversations as suit one reply, with null for one that is gone. */
export const read = command(z.object({ ids: z.array(z.string()) }), async ({ ids }, { host }) => {
  const library = await host.threads.shelves.library();
  return batchOf(ids, async (id) => (await library.read(id)) ?? null);
});

export const amend = command(
  z.object({
    id: z.string(),
    title: z.optional(z.string().check(z.minLength(1), z.maxLength(MAX_TITLE_LENGTH))),
    pinned: z.optional(z.boolean()),
  }),
  ({ id, ...amendment }, { host }) =>
    change(host, async (library) => {
      await library.amend(id, amendment);
      const thread = liveThread(host, id);
      if (!thread) return;
      const { title = thread.state.conversation.title, pinned = thread.state.conversation.pinned } =
        amendment;
      thread.apply({ type: 'info', info: { title, pinned } });
    }),
);

/** Resolves to the conversation and its waiting messages, which `undoRemove` takes back. */
export const remove = command(z.object({ id: z.string() }), ({ id }, { host }) =>
  change(host, async (library) => {
    const thread = liveThread(host, id);
    await thread?.flush();
    const slot = queueSlot(id);
    const queue = decode(slot, (await host.store.get([slot.key]))[0]).value ?? [];
    if (thread) host.threads.discard(thread);
    await forget(host, [id]);
    // One that storage has refused is whole only here.
    const stored = await library.remove(id);
    const conversation = thread?.refused ? thread.state.conversation : stored;
    return conversation ? { conversation, queue } : null;
  }),
);

export const undoRemove = command(
  z.object({ conversation: importedConversationSchema, queue: queueSchema }),
  async ({ conversation, queue }, { host }) => {
    await change(host, async (library) => {
      await library.restore(conversation);
      if (queue.length) await host.store.set({ [queueSlot(conversation.id).key]: encode(queue) });
    });
    for (const feature of host.features) await feature.restored?.(conversation);
  },
);

/** Clears one site, or with none all. Private chats are no part of the history. */
export const clear = command(z.object({ shelf: z.optional(z.string()) }), ({ shelf }, { host }) =>
  change(host, async (library) => {
    const isCleared = (each: { shelf: string }): boolean => shelf === undefined || each.shelf === shelf;
    const live = host.threads.live().filter(({ state }) => isCleared(state.conversation) && !state.private);
    for (const thread of live) host.threads.discard(thread);
    const cleared = [
      ...(await library.list({ shelf })).entries,
      ...live.map(({ state }) => state.conversation),
    ];
    const ids = cleared.map(({ id }) => id);
    await forget(host, ids, isCleared);
    await library.clear(shelf);
  }),
);

/** With `more` to come, views are not told yet: each would list the whole history again for every batch. */
export const restore = command(
  z.object({ conversations: z.array(importedConversationSchema), more: z.optional(z.boolean()) }),
  async ({ conversations, more }, { host }) => {
    const library = await host.threads.shelves.library();
    const outcomes = await host.inTurn(() => library.restore(...conversations));
    const stale = conversations.filter(({ id }, at) => outcomes[at] === 'updated' && liveThread(host, id));
    for (const { id } of stale) await host.inTurn(() => host.threads.unload(id));
    if (!more || stale.length) await host.changed('history');
    return outcomes;
  },
);
