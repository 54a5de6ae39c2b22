import { type Failure, SidelongError, toFailure } from '../base/failure.ts';
import { newId } from '../base/id.ts';
import type { Conversation, Message } from '../chat/transcript.ts';
import { createShelves, type Shelves } from '../store/history/shelves.ts';
import { type ChatPlace, createPlaces, type OpenChat, type Places, placeKey } from './places.ts';
import { dequeue, loadQueue, type Stores } from './queue.ts';
import { type Save, Thread } from './thread.ts';
import { allUnsaved, holdUnsaved } from './unsaved.ts';

/** The conversations that are live in the host, and which one is open at each place. */
export class Threads {
  readonly shelves: Shelves;
  readonly #stores: Stores;
  readonly #places: Places;
  readonly #live = new Map<string, Thread>();
  readonly #open = new Map<string, Thread>();
  readonly #homes = new WeakMap<Thread, ChatPlace>();
  readonly #discarded = new WeakSet<Thread>();
  readonly #notify: (notice: Failure) => void;
  readonly #gone: (id: string) => Promise<void>;

  /** `gone` is told of a conversation that made room for another, and of a private one that has ended. */
  constructor(stores: Stores, notify: (notice: Failure) => void, gone: (id: string) => Promise<void>) {
    const { store, sessionStore } = stores;
    this.#stores = stores;
    this.#notify = notify;
    this.#gone = gone;
    this.shelves = createShelves(store, { inUse: () => [...this.#live.keys()], notify, evicted: gone });
    this.#places = createPlaces(this.shelves, sessionStore);
  }

  /** Takes up the conversations that an earlier host could not save. */
  async revive(): Promise<void> {
    for (const { conversation, place, open } of await allUnsaved(this.#stores.sessionStore)) {
      // Loading tells the shelves which stored messages a save may replace.
      const stored = await this.shelves.load(place.shelf, conversation.id);
      const thread = await this.#shelved(place, conversation, stored ?? { ...conversation, messages: [] });
      thread.refused = true;
      if (open && !(await this.#places.read(place)).private) this.#openAt(place, thread);
    }
  }

  /** The conversation that is open at the place, or a new one. */
  async current(place: ChatPlace): Promise<Thread> {
    let thread = this.#open.get(placeKey(place));
    if (!thread) {
      const chat = await this.#places.read(place);
      thread = (await this.#load(place, chat.id)) ?? (await this.#create(place, chat));
      this.#openAt(place, thread);
      if (chat.private && !chat.conversation) await this.#record(place, chat, thread);
    }
    return thread;
  }

  /** Opens a stored conversation, or a new one when there is no id. A private chat that was there ends. */
  async open(place: ChatPlace, chat: OpenChat): Promise<Thread> {
    const thread = await (chat.id ? this.#load(place, chat.id) : this.#create(place, chat));
    if (!thread) throw new SidelongError('not_found', 'That conversation is no longer stored.');
    const previous = this.#open.get(placeKey(place));
    if (previous?.state.private) this.discard(previous);
    this.#openAt(place, thread);
    await this.#record(place, chat, thread);
    return thread;
  }

  /** A conversation that is or was open at the place, if it still exists. */
  async find(place: ChatPlace, id: string): Promise<Thread | undefined> {
    const current = await this.current(place);
    return current.state.conversation.id === id ? current : this.#load(place, id);
  }

  /** The place where it was last opened. */
  homeOf(thread: Thread): ChatPlace | undefined {
    return this.#homes.get(thread);
  }

  live(): Thread[] {
    return [...this.#live.values()];
  }

  isPrivate(): Promise<boolean> {
    return this.#places.isPrivate();
  }

  /** Ends the private chats of incognito or of ordinary windows, and forgets what was open in them. */
  async endPrivate({ incognito }: Pick<ChatPlace, 'incognito'>): Promise<void> {
    const { sessionStore } = this.#stores;
    const prefix = placeKey({ incognito, shelf: '' });
    const keys = await sessionStore.keys(prefix);
    for (const key of keys) {
      const thread = await this.current({ incognito, shelf: key.slice(prefix.length) });
      if (thread.state.private) this.discard(thread);
    }
    for (const key of this.#open.keys()) if (key.startsWith(prefix)) this.#open.delete(key);
    await sessionStore.remove(keys);
  }

  /** Ends a conversation's run and lets go of it, so that nothing more of it is saved. */
  discard(thread: Thread): void {
    this.#discarded.add(thread);
    void dequeue(this.#stores, thread);
    void thread.inTurn(() => holdUnsaved(this.#stores.sessionStore, thread.state.conversation.id));
    thread.stop();
    this.#forget(thread);
    if (thread.state.private) this.#gone(thread.state.conversation.id).catch(() => undefined);
  }

  /** Lets go of an idle conversation once it is saved, so that it is next read from storage. */
  async unload(id: string): Promise<void> {
    const thread = this.#live.get(id);
    if (thread && !thread.isSaved) await thread.flush();
    if (thread?.isSaved && !thread.controller) this.#forget(thread);
  }

  /** Lets go of conversations that are not in use, and tries again to save those that were refused. */
  release(): void {
    for (const thread of this.#live.values()) {
      if (thread.controller || thread.commands) continue;
      if (!thread.isSaved) void thread.flush();
      else if (!thread.listeners.size) this.#forget(thread);
    }
  }

  /** For a host that another has taken over from: what it holds is out of date, and must not be saved. */
  abandon(): void {
    for (const thread of this.#live.values()) if (!thread.state.private) this.#discarded.add(thread);
  }

  stopAll(): void {
    for (const thread of this.#live.values()) thread.stop();
  }

  #openAt(place: ChatPlace, thread: Thread): void {
    this.#open.set(placeKey(place), thread);
    this.#homes.set(thread, place);
  }

  /** A private chat is recorded while still empty: views keep its draft under its id, which must not change. */
  #record(place: ChatPlace, chat: OpenChat, { state: { conversation } }: Thread): Promise<void> {
    return this.#places
      .write(place, chat.private ? { private: true, conversation } : chat)
      .catch((error: unknown) => this.#notSaved(error));
  }

  #forget(thread: Thread): void {
    const { id } = thread.state.conversation;
    this.#live.delete(id);
    this.shelves.forget(id);
    for (const [key, open] of this.#open) if (open === thread) this.#open.delete(key);
  }

  async #load(place: ChatPlace, id?: string): Promise<Thread | undefined> {
    if (!id) return undefined;
    const live = this.#live.get(id);
    if (live) return live.state.conversation.shelf === place.shelf && !live.state.private ? live : undefined;
    const stored = await this.shelves.load(place.shelf, id);
    return stored && this.#shelved(place, stored);
  }

  async #create(place: ChatPlace, chat: OpenChat): Promise<Thread> {
    const now = Date.now();
    const id = newId();
    const empty = {
      id,
      shelf: place.shelf,
      title: '',
      createdAt: now,
      updatedAt: now,
      pinned: false,
      messages: [],
    };
    return chat.private ? this.#private(place, chat.conversation ?? empty) : this.#shelved(place, empty);
  }

  #private(place: ChatPlace, conversation: Conversation): Promise<Thread> {
    const save = (next: Conversation): Promise<void> =>
      this.#places.write(place, { private: true, conversation: next }).catch(() => {
        throw new SidelongError(
          'storage_full',
          'This private chat is too large to hold. Its end may be lost.',
        );
      });
    const thread = this.#thread(conversation, save);
    thread.state = { ...thread.state, private: true };
    return this.#adopt(place, thread);
  }

  /** `saved` is what storage holds of it, if that is less. */
  #shelved(place: ChatPlace, conversation: Conversation, saved?: Conversation): Promise<Thread> {
    const { id } = conversation;
    const { sessionStore } = this.#stores;
    // A new conversation becomes the place's own with its first save.
    let recorded = !saved && conversation.messages.length > 0;
    const save: Shelves['save'] = async (next, changed) => {
      const isOpen = (): boolean => this.#open.get(placeKey(place)) === thread;
      try {
        await this.shelves.save(next, changed);
        if (!recorded && isOpen()) await this.#places.write(place, { private: false, id });
        recorded = true;
      } catch (error) {
        await holdUnsaved(sessionStore, id, { conversation: next, place, open: isOpen() });
        throw error;
      }
      if (thread.refused) await holdUnsaved(sessionStore, id);
    };
    const thread = this.#thread(conversation, save, saved);
    return this.#adopt(place, thread);
  }

  /** A refused write never stops the chat. The user is told once for each state that could not be saved. */
  #thread(conversation: Conversation, write: Shelves['save'], saved?: Conversation): Thread {
    let told: Conversation | undefined;
    const save: Save = async (next, changed) => {
      try {
        if (!this.#discarded.has(thread)) await write(next, changed);
        return true;
      } catch (error) {
        if (next !== told) this.#notSaved(error);
        told = next;
        return false;
      }
    };
    const messages = conversation.messages.map(markInterrupted);
    const thread: Thread = new Thread({ ...conversation, messages }, save, saved);
    return thread;
  }

  async #adopt(place: ChatPlace, thread: Thread): Promise<Thread> {
    const { id, messages } = thread.state.conversation;
    if (messages.length) await loadQueue(this.#stores, thread);
    this.#homes.set(thread, place);
    this.#live.set(id, thread);
    return thread;
  }

  #notSaved(error: unknown): void {
    this.#notify({ code: 'history_not_saved', message: toFailure(error).message });
  }
}

/** An answer that is stored as streaming, with no run behind it, outlived the host that was writing it. */
export function markInterrupted(message: Message): Message {
  return message.role === 'assistant' && message.status === 'streaming'
    ? { ...message, status: 'interrupted' }
    : message;
}
