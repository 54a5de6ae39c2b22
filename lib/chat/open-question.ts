import { newId } from '../base/id.ts';
import type { Question, Reply } from './question.ts';

/** The one question that waits for the user. Asking another says no to it. */
export class OpenQuestion {
  readonly #show: (question?: Question & { id: string }) => void;
  #settle?: (reply: Reply) => void;

  constructor(show: (question?: Question & { id: string }) => void) {
    this.#show = show;
  }

  /** Waits for the first reply. The signal says no. */
  ask(question: Question, signal: AbortSignal): Promise<Reply> {
    const decline = (): void => this.reply({ choice: 'no' });
    decline();
    this.#show({ ...question, id: newId() });
    signal.addEventListener('abort', decline);
    return new Promise<Reply>((resolve) => {
      this.#settle = resolve;
    }).finally(() => signal.removeEventListener('abort', decline));
  }

  reply(reply: Reply): void {
    const settle = this.#settle;
    if (!settle) return;
    this.#settle = undefined;
    this.#show();
    settle(reply);
  }
}
