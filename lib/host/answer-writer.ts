import type { Answer } from '../agent/turn.ts';
import type { Activity, ThreadEvent } from '../chat/state.ts';
import type { AssistantMessage, Part } from '../chat/transcript.ts';
import type { Thread } from './thread.ts';

/** Tokens that arrive within this time reach the views as one event. */
const BATCH_MS = 30;

type Delta = Extract<ThreadEvent, { type: 'delta' }>;

export class AnswerWriter implements Answer {
  readonly #thread: Thread;
  readonly #messageId: string;
  #batch?: Delta;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(thread: Thread, messageId: string) {
    this.#thread = thread;
    this.#messageId = messageId;
  }

  read(): AssistantMessage {
    this.#apply();
    const answer = this.#thread.state.conversation.messages.findLast(({ id }) => id === this.#messageId);
    if (answer?.role !== 'assistant') throw new Error('The answer left the transcript while it was written.');
    return answer;
  }

  append(kind: Delta['kind'], step: number, text: string): void {
    if (this.#thread.state.run?.activity) this.setActivity(undefined);
    if (this.#batch?.kind === kind && this.#batch.step === step) {
      this.#batch.text += text;
      return;
    }
    this.#apply();
    this.#batch = { type: 'delta', messageId: this.#messageId, kind, step, text };
    this.#timer = setTimeout(() => this.#apply(), BATCH_MS);
  }

  addPart(part: Part): number {
    const index = this.read().parts.length;
    this.setPart(index, part);
    return index;
  }

  setPart(index: number, part: Part): void {
    this.#apply({ type: 'part', messageId: this.#messageId, index, part });
  }

  amend(fields: Partial<AssistantMessage>): void {
    this.#apply({ type: 'amend', messageId: this.#messageId, fields });
  }

  setActivity(activity: Activity | undefined): void {
    this.#apply({ type: 'run', run: { ...this.#thread.state.run, activity } });
  }

  save(): Promise<void> {
    this.#apply();
    return this.#thread.flush();
  }

  /** Ends the answer. Views learn of it once it is stored. */
  end(fields: Partial<AssistantMessage>): Promise<void> {
    this.#apply();
    return this.#thread.commit({ type: 'amend', messageId: this.#messageId, fields });
  }

  #apply(...events: ThreadEvent[]): void {
    clearTimeout(this.#timer);
    const batch = this.#batch ? [this.#batch] : [];
    this.#batch = undefined;
    this.#thread.apply(...batch, ...events);
  }
}
