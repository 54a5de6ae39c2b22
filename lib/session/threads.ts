import { type Failure, SidelongError, toFailure } from '../common/failure.ts';
import { newId } from '../common/id.ts';
import type { KeyValueStore } from '../history/key-value-store.ts';
import { createShelves, type Shelves } from '../history/shelves.ts';
import { Thread } from './thread.ts';
import type { Conversation, Message } from './transcript.ts';

/** The conversations that are live in the host, and which one is open on each shelf. */
export class Threads {
  readonly shelves: Shelves;
  readonly #live = new Map<string, Thread>();
  readonly #open = new Map<string, Thread>();
  readonly #notify: (notice: Failure) => void;

  constructor(store: KeyValueStore, notify: (notice: Failure) => void) {
    this.#notify = notify;
    this.shelves = createShelves(store, { inUse: () => [...this.#live.keys()], report: notify });
  }

  /** The conversation that is open on the shelf, or a new one. */
  async current(shelf: string): Promise<Thread> {
    let thread = this.#open.get(shelf);
    if (!thread) {
      const { openId } = await this.shelves.front(shelf);
      thread = (openId ? await this.#load(shelf, openId) : undefined) ?? this.#create(shelf);
      this.#open.set(shelf, thread);
    }
    return thread;
  }

  /** Opens a stored conversation on its shelf, or a new one when there is no id. */
  async open(shelf: string, id?: string): Promise<Thread> {
    const thread = id ? await this.#load(shelf, id) : this.#create(shelf);
    if (!thread) throw new SidelongError('not_found', 'That conversation is no longer stored.');
    this.#open.set(shelf, thread);
    await this.shelves.setOpen(shelf, id);
    return thread;
  }

  /** Lets go of conversations that are neither shown nor running. */
  release(): void {
    for (const [id, thread] of this.#live) {
      if (thread.listeners.size || thread.controller) continue;
      void thread.flush();
      this.#live.delete(id);
      const { shelf } = thread.state.conversation;
      if (this.#open.get(shelf) === thread) this.#open.delete(shelf);
    }
  }

  stopAll(): void {
    for (const thread of this.#live.values()) thread.stop();
  }

  async #load(shelf: string, id: string): Promise<Thread | undefined> {
    const live = this.#live.get(id);
    if (live) return live;
    const stored = await this.shelves.load(shelf, id);
    return stored && this.#adopt({ ...stored, messages: stored.messages.map(markInterrupted) }, true);
  }

  #create(shelf: string): Thread {
    const now = Date.now();
    return this.#adopt(
      { id: newId(), shelf, title: '', createdAt: now, updatedAt: now, pinned: false, messages: [] },
      false,
    );
  }

  #adopt(conversation: Conversation, stored: boolean): Thread {
    const { id, shelf } = conversation;
    const thread: Thread = new Thread(conversation, async (next, changed) => {
      try {
        await this.shelves.save(next, changed);
        if (!stored && this.#open.get(shelf) === thread) await this.shelves.setOpen(shelf, id);
        stored = true;
        return true;
      } catch (error) {
        this.#notify({ code: 'history_not_saved', message: toFailure(error).message });
        return false;
      }
    });
    this.#live.set(id, thread);
    return thread;
  }
}

/** An answer that is stored as streaming, with no run behind it, outlived the host that was writing it. */
function markInterrupted(message: Message): Message {
  return message.role === 'assistant' && message.status === 'streaming'
    ? { ...message, status: 'interrupted' }
    : message;
}
