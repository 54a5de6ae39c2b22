import { type Failure, SidelongError, toFailure } from '../common/failure.ts';
import { newId } from '../common/id.ts';
import { createShelves, type Shelves } from '../history/shelves.ts';
import type { Platform } from './platform.ts';
import { loadQueue, setQueue } from './queue.ts';
import { createSeats, INCOGNITO_SEATS, type Occupant, type Seat, type Seats, seatKey } from './seats.ts';
import { Thread } from './thread.ts';
import type { Conversation, Message } from './transcript.ts';

/** The conversations that are live in the host, and which one is open at each seat. */
export class Threads {
  readonly shelves: Shelves;
  readonly #sessionStore: Platform['sessionStore'];
  readonly #seats: Seats;
  readonly #live = new Map<string, Thread>();
  readonly #open = new Map<string, Thread>();
  readonly #homes = new WeakMap<Thread, Seat>();
  readonly #discarded = new WeakSet<Thread>();
  readonly #notify: (notice: Failure) => void;

  constructor(
    { store, sessionStore }: Platform,
    notify: (notice: Failure) => void,
    evicted: (id: string) => Promise<void>,
  ) {
    this.#notify = notify;
    this.shelves = createShelves(store, { inUse: () => [...this.#live.keys()], report: notify, evicted });
    this.#sessionStore = sessionStore;
    this.#seats = createSeats(this.shelves, sessionStore);
  }

  /** The conversation that is open at the seat, or a new one. */
  async current(seat: Seat): Promise<Thread> {
    let thread = this.#open.get(seatKey(seat));
    if (!thread) {
      const occupant = await this.#seats.read(seat);
      thread = (await this.#load(seat, occupant.id)) ?? (await this.#create(seat, occupant));
      this.#seat(seat, thread);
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
    await this.#reporting(() => this.#seats.write(seat, occupant));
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
    await this.#sessionStore.remove(await this.#sessionStore.keys(INCOGNITO_SEATS));
  }

  /** Ends a conversation's run and lets go of it, so that nothing more of it is saved. */
  discard(thread: Thread): void {
    this.#discarded.add(thread);
    void setQueue(this.#sessionStore, thread, []);
    thread.stop();
    this.#forget(thread);
  }

  /** Lets go of an idle conversation, so that it is next read from storage. */
  unload(id: string): void {
    const thread = this.#live.get(id);
    if (!thread || thread.controller) return;
    void thread.flush();
    this.#forget(thread);
  }

  /** Lets go of conversations that are neither shown nor running. */
  release(): void {
    for (const [id, thread] of this.#live) if (!thread.listeners.size) this.unload(id);
  }

  stopAll(): void {
    for (const thread of this.#live.values()) thread.stop();
  }

  #seat(seat: Seat, thread: Thread): void {
    this.#open.set(seatKey(seat), thread);
    this.#homes.set(thread, seat);
  }

  #forget(thread: Thread): void {
    this.#live.delete(thread.state.conversation.id);
    for (const [key, open] of this.#open) if (open === thread) this.#open.delete(key);
  }

  async #load(seat: Seat, id?: string): Promise<Thread | undefined> {
    if (!id) return undefined;
    const live = this.#live.get(id);
    if (live) return live.state.conversation.shelf === seat.shelf && !live.state.private ? live : undefined;
    const stored = await this.shelves.load(seat.shelf, id);
    return stored && this.#adopt(seat, stored, this.shelves.save);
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
    if (occupant.private) {
      const thread = await this.#adopt(seat, occupant.conversation ?? empty, (conversation) =>
        this.#seats.write(seat, { private: true, conversation }).catch(() => {
          throw new SidelongError(
            'storage_full',
            'This private chat is too large to hold. Its end may be lost.',
          );
        }),
      );
      thread.state = { ...thread.state, private: true };
      return thread;
    }
    let seated = false;
    const thread: Thread = await this.#adopt(seat, empty, async (conversation, changed) => {
      await this.shelves.save(conversation, changed);
      if (!seated && this.#open.get(seatKey(seat)) === thread)
        await this.#seats.write(seat, { private: false, id });
      seated = true;
    });
    return thread;
  }

  async #adopt(seat: Seat, conversation: Conversation, save: Shelves['save']): Promise<Thread> {
    const thread: Thread = new Thread(
      { ...conversation, messages: conversation.messages.map(markInterrupted) },
      async (next, changed) => this.#discarded.has(thread) || this.#reporting(() => save(next, changed)),
    );
    if (conversation.messages.length) await loadQueue(this.#sessionStore, thread);
    this.#homes.set(thread, seat);
    this.#live.set(conversation.id, thread);
    return thread;
  }

  /** A refused write never stops the chat. */
  async #reporting(write: () => Promise<void>): Promise<boolean> {
    try {
      await write();
      return true;
    } catch (error) {
      this.#notify({ code: 'history_not_saved', message: toFailure(error).message });
      return false;
    }
  }
}

/** An answer that is stored as streaming, with no run behind it, outlived the host that was writing it. */
export function markInterrupted(message: Message): Message {
  return message.role === 'assistant' && message.status === 'streaming'
    ? { ...message, status: 'interrupted' }
    : message;
}
