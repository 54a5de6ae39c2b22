import { type Serial, serial } from '../base/async.ts';
import { OpenQuestion } from '../chat/open-question.ts';
import { reduce } from '../chat/reducer.ts';
import type { ThreadEvent, ThreadState } from '../chat/state.ts';
import type { Conversation, Message } from '../chat/transcript.ts';
import type { TurnRecord } from '../tools/turn-record.ts';

/** The most of a streaming answer that a killed worker can lose. */
const SAVE_EVERY_MS = 400;

/** Never rejects: a refused write is reported to the user, and resolves to false. */
export type Save = (conversation: Conversation, changed: Message[]) => Promise<boolean>;

/** A conversation that is live in the host. Each change is an event, which views mirror and storage follows. */
export class Thread {
  state: ThreadState;
  /** Present while a run lasts. */
  controller?: AbortController;
  /** The latest run's. */
  record?: TurnRecord;
  /** How many commands from views are at work on it. */
  commands = 0;
  /** Storage refused the last write. */
  refused = false;
  /** While a run replaces messages, what is stored is this of the transcript, so that a crash loses none of them. */
  ifUnfinished?: (messages: Message[]) => Message[];
  /** Writes take turns, so that an older state can never land on a newer one. */
  readonly inTurn: Serial = serial();
  readonly listeners = new Set<(event: ThreadEvent) => void>();
  readonly #save: Save;
  #saved: Conversation;
  #written: Message[];
  #saveTimer?: ReturnType<typeof setTimeout>;
  /** Shown in every view. */
  readonly question = new OpenQuestion((question) =>
    this.apply({ type: 'run', run: question ? { question } : {} }),
  );

  constructor(conversation: Conversation, save: Save, saved = conversation) {
    this.state = { conversation, run: null, queue: [] };
    this.#saved = saved;
    this.#written = saved.messages;
    this.#save = save;
  }

  get isSaved(): boolean {
    return this.state.conversation === this.#saved;
  }

  apply(...events: ThreadEvent[]): void {
    for (const event of events) {
      this.state = reduce(this.state, event);
      for (const listener of this.listeners) listener(event);
    }
    if (!this.isSaved) this.#saveTimer ??= setTimeout(() => this.flush(), SAVE_EVERY_MS);
  }

  /** Stores the events' result before any view sees it, so that nothing shown as sent can be lost. */
  commit(...events: ThreadEvent[]): Promise<void> {
    return this.inTurn(async () => {
      const before = this.state.conversation;
      await this.#store(events.reduce(reduce, this.state).conversation);
      const storedAll = !this.refused && this.state.conversation === before;
      this.apply(...events);
      if (storedAll) this.#saved = this.state.conversation;
    });
  }

  flush(): Promise<void> {
    return this.inTurn(() => this.#store(this.state.conversation));
  }

  stop(): void {
    this.controller?.abort();
    this.question.reply({ choice: 'no' });
  }

  async #store(conversation: Conversation): Promise<void> {
    clearTimeout(this.#saveTimer);
    this.#saveTimer = undefined;
    if (conversation === this.#saved) return;
    const messages = this.ifUnfinished?.(conversation.messages) ?? conversation.messages;
    // The reducer keeps the identity of messages that it did not touch.
    const changed = messages.filter((message, index) => message !== this.#written[index]);
    this.refused = !(await this.#save({ ...conversation, messages }, changed));
    if (this.refused) return;
    this.#saved = conversation;
    this.#written = messages;
  }
}
