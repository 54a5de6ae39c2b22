import { type Failure, SidelongError, toFailure } from '../base/failure.ts';
import { newId } from '../base/id.ts';
import type { Conversation, Message } from '../chat/transcript.ts';
import { createShelves, type Shelves } from '../store/history/shelves.ts';
import { createSeats, INCOGNITO_SEATS, type Occupant, type Seat, type Seats, seatKey } from './places.ts';
import { dequeue, loadQueue } from './queue.ts';
import type { Platform } from './setup.ts';
import { type Save, Thread } from './thread.ts';
import { allUnsaved, holdUnsaved } from './unsaved.ts';

/** The conversations that are live in the host, and which one is open at each seat. */
export class Threads {
  readonly shelves: Shelves;
  readonly #platform: Platform;
  readonly #seats: Seats;
  readonly #live = new Map<string, Thread>();
  readonly #open = new Map<string, Thread>();
  readonly #homes = new WeakMap<Thread, Seat>();
  readonly #discarded = new WeakSet<Thread>();
  readonly #notify: (notice: Failure) => void;

  constructor(platform: Platform, notify: (notice: Failure) => void, evicted: (id: string) => Promise<void>) {
    const { store, sessionStore } = platform;
    this.#platform = platform;
    this.#notify = notify;
    this.shelves = createShelves(store, { inUse: () => [...this.#live.keys()], report: notify, evicted });
    this.#seats = createSeats(this.shelves, sessionStore);
  }

  /** Takes up the conversations that an earlier host could not save. */
  async revive(): Promise<void> {
    for (const { conversation, seat, open } of await allUnsaved(this.#platform.sessionStore)) {
      // Loading tells the shelves which stored messages a save may replace.
      const stored = await this.shelves.load(seat.shelf, conversation.id);
      const thread = await this.#shelved(seat, conversation, stored ?? { ...conversation, messages: [] });
      thread.refused = true;
      if (open) this.#seat(seat, thread);
    }
  }

  /** The conversation that is open at the seat, or a new one. */
  async current(seat: Seat): Promise<Thread> {
    let thread = this.#open.get(seatKey(seat));
    if (!thread) {
      const occupant = await this.#seats.read(seat);
      thread = (await this.#load(seat, occupant.id)) ?? (await this.#create(seat, occupant));
      this.#seat(seat, thread);
      if (occupant.private && !occupant.conversation) await this.#record(seat, occupant, thread);
    }
    return thread;
  }

  /** Opens a stored conversation, or a new one when there is no id. A private chat that was there ends. */
  async open(seat: Seat, occupant: Occupant): Promise<Thread> {
    const thread = await (occupant.id ? this.#load(seat, occupant.id) : this.#create(seat, occupant));
    if (!thread) throw new SidelongError('not_found', 'That conversation is no longer stored.');
    const previous = this.#open.get(seatKey(seat));
    if (previous?.state.private) this.discard(previous);
    this.#seat(seat, thread);
    await this.#record(seat, occupant, thread);
    return thread;
  }

  /** A conversation that is or was open at the seat, if it still exists. */
  async find(seat: Seat, id: string): Promise<Thread | undefined> {
    const current = await this.current(seat);
    return current.state.conversation.id === id ? current : this.#load(seat, id);
  }

  /** The seat where it was last opened. */
  homeOf(thread: Thread): Seat | undefined {
    return this.#homes.get(thread);
  }

  live(): Thread[] {
    return [...this.#live.values()];
  }

  /** Ends the private chats of incognito windows, and forgets what was open in them. */
  async endIncognito(): Promise<void> {
    for (const [key, thread] of this.#open) {
      if (!key.startsWith(INCOGNITO_SEATS)) continue;
      this.#open.delete(key);
      if (thread.state.private) this.discard(thread);
    }
    const { sessionStore } = this.#platform;
    await sessionStore.remove(await sessionStore.keys(INCOGNITO_SEATS));
  }

  /** Ends a conversation's run and lets go of it, so that nothing more of it is saved. */
  discard(thread: Thread): void {
    this.#discarded.add(thread);
    void dequeue(this.#platform, thread);
    void thread.inTurn(() => holdUnsaved(this.#platform.sessionStore, thread.state.conversation.id));
    thread.stop();
    this.#forget(thread);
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

  stopAll(): void {
    for (const thread of this.#live.values()) thread.stop();
  }

  #seat(seat: Seat, thread: Thread): void {
    this.#open.set(seatKey(seat), thread);
    this.#homes.set(thread, seat);
  }

  /** A private chat is recorded while still empty: views keep its draft under its id, which must not change. */
  #record(seat: Seat, occupant: Occupant, { state: { conversation } }: Thread): Promise<void> {
    return this.#seats
      .write(seat, occupant.private ? { private: true, conversation } : occupant)
      .catch((error: unknown) => this.#report(error));
  }

  #forget(thread: Thread): void {
    const { id } = thread.state.conversation;
    this.#live.delete(id);
    this.shelves.forget(id);
    for (const [key, open] of this.#open) if (open === thread) this.#open.delete(key);
  }

  async #load(seat: Seat, id?: string): Promise<Thread | undefined> {
    if (!id) return undefined;
    const live = this.#live.get(id);
    if (live) return live.state.conversation.shelf === seat.shelf && !live.state.private ? live : undefined;
    const stored = await this.shelves.load(seat.shelf, id);
    return stored && this.#shelved(seat, stored);
  }

  async #create(seat: Seat, occupant: Occupant): Promise<Thread> {
    const now = Date.now();
    const id = newId();
    const empty = {
      id,
      shelf: seat.shelf,
      title: '',
      createdAt: now,
      updatedAt: now,
      pinned: false,
      messages: [],
    };
    return occupant.private
      ? this.#private(seat, occupant.conversation ?? empty)
      : this.#shelved(seat, empty);
  }

  #private(seat: Seat, conversation: Conversation): Promise<Thread> {
    const save = (next: Conversation): Promise<void> =>
      this.#seats.write(seat, { private: true, conversation: next }).catch(() => {
        throw new SidelongError(
          'storage_full',
          'This private chat is too large to hold. Its end may be lost.',
        );
      });
    const thread = this.#thread(conversation, save);
    thread.state = { ...thread.state, private: true };
    return this.#adopt(seat, thread);
  }

  /** `saved` is what storage holds of it, if that is less. */
  #shelved(seat: Seat, conversation: Conversation, saved?: Conversation): Promise<Thread> {
    const { id } = conversation;
    const { sessionStore } = this.#platform;
    // A new conversation becomes the seat's own with its first save.
    let seated = !saved && conversation.messages.length > 0;
    const save: Shelves['save'] = async (next, changed) => {
      const isOpen = (): boolean => this.#open.get(seatKey(seat)) === thread;
      try {
        await this.shelves.save(next, changed);
        if (!seated && isOpen()) await this.#seats.write(seat, { private: false, id });
        seated = true;
      } catch (error) {
        await holdUnsaved(sessionStore, id, { conversation: next, seat, open: isOpen() });
        throw error;
      }
      if (thread.refused) await holdUnsaved(sessionStore, id);
    };
    const thread = this.#thread(conversation, save, saved);
    return this.#adopt(seat, thread);
  }

  /** A refused write never stops the chat. The user is told once for each state that could not be saved. */
  #thread(conversation: Conversation, write: Shelves['save'], saved?: Conversation): Thread {
    let told: Conversation | undefined;
    const save: Save = async (next, changed) => {
      try {
        if (!this.#discarded.has(thread)) await write(next, changed);
        return true;
      } catch (error) {
        if (next !== told) this.#report(error);
        told = next;
        return false;
      }
    };
    const messages = conversation.messages.map(markInterrupted);
    const thread: Thread = new Thread({ ...conversation, messages }, save, saved);
    return thread;
  }

  async #adopt(seat: Seat, thread: Thread): Promise<Thread> {
    const { id, messages } = thread.state.conversation;
    if (messages.length) await loadQueue(this.#platform, thread);
    this.#homes.set(thread, seat);
    this.#live.set(id, thread);
    return thread;
  }

  #report(error: unknown): void {
    this.#notify({ code: 'history_not_saved', message: toFailure(error).message });
  }
}

/** An answer that is stored as streaming, with no run behind it, outlived the host that was writing it. */
export function markInterrupted(message: Message): Message {
  return message.role === 'assistant' && message.status === 'streaming'
    ? { ...message, status: 'interrupted' }
    : message;
}
