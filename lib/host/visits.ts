import * as z from 'zod/mini';
import type { Tab } from '../base/tabs.ts';
import { shelfOf } from '../store/history/shelf.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import { chatPlaceSchema } from './places.ts';
import type { Thread } from './thread.ts';
import type { Threads } from './threads.ts';

const visitSchema = z.object({
  id: z.string(),
  home: chatPlaceSchema,
  /** The shelf on which the tab last showed the visitor. */
  shownOn: z.optional(z.string()),
  /** The tab has just been opened, and has no address yet. */
  opening: z.optional(z.boolean()),
});

const PREFIX = 'visit:';
const keyOf = (tabId: number): string => PREFIX + tabId;

/**
 * Conversations shown beside a tab that they acted in or cite, whatever site it is on. A visit follows the tab while
 * the run lasts, and then stays until the tab leaves that site. It is kept in `sessionStore`, so that a reply
 * typed after the worker slept still goes to the conversation on screen.
 */
export class Visits {
  readonly #threads: Threads;
  readonly #store: KeyValueStore;
  /** By tab, the run that is being followed. */
  readonly #runs = new Map<number, AbortController | undefined>();

  constructor(threads: Threads, sessionStore: KeyValueStore) {
    this.#threads = threads;
    this.#store = sessionStore;
  }

  follows(thread: Thread, tabId: number): boolean {
    return thread.controller !== undefined && this.#runs.get(tabId) === thread.controller;
  }

  async begin(thread: Thread, tabId: number, shownOn?: string): Promise<void> {
    const visit = { id: thread.state.conversation.id, home: this.#threads.homeOf(thread), shownOn };
    await this.#store.set({ [keyOf(tabId)]: visit });
    this.#runs.set(tabId, thread.controller);
  }

  /** A visit to a cited page follows no run. A new tab may be redirected, so its first address counts. */
  cite(thread: Thread, { id, url }: Tab): Promise<void> {
    const visit = { id: thread.state.conversation.id, home: this.#threads.homeOf(thread) };
    return this.#store.set({ [keyOf(id)]: { ...visit, shownOn: shelfOf(url), opening: !url } });
  }

  /** Ends all but those of runs that go on. */
  async endAll(): Promise<void> {
    const running = this.#threads
      .live()
      .flatMap((thread) => [...this.#runs.keys()].filter((id) => this.follows(thread, id)));
    await this.#store.remove(
      (await this.#store.keys(PREFIX)).filter((key) => !running.map(keyOf).includes(key)),
    );
  }

  end(tabId: number): Promise<void> {
    this.#runs.delete(tabId);
    return this.#store.remove([keyOf(tabId)]);
  }

  async visitor(tab: Tab): Promise<Thread | undefined> {
    const visit = visitSchema.safeParse((await this.#store.get([keyOf(tab.id)]))[0]).data;
    if (!visit) return undefined;
    const shelf = shelfOf(tab.url);
    const thread = visit.home.incognito === tab.incognito && (await this.#threads.find(visit.home, visit.id));
    if (thread && this.follows(thread, tab.id)) {
      if (visit.shownOn !== shelf) await this.begin(thread, tab.id, shelf);
      return thread;
    }
    if (thread && visit.opening) {
      if (tab.url) await this.cite(thread, tab);
      return thread;
    }
    if (thread && visit.shownOn === shelf && shelf !== visit.home.shelf) return thread;
    await this.end(tab.id);
    return undefined;
  }
}
