import { sendImages, sendText } from './items.ts';
import type { Leg } from './leg.ts';
import type { Typed } from './protocol.ts';

/**
 * Typed messages whose answer has not begun. A line that has died still takes what is sent, so each is kept for
 * the next connection. Nothing is done twice by that, since no tool runs before the answer.
 */
export class TypedMessages {
  /** With the connection that was last asked. */
  readonly #unanswered = new Map<Typed, Leg | undefined>();
  #inResponse: Typed[] = [];

  get ids(): string[] {
    return [...this.#unanswered.keys()].map(({ exchangeId }) => exchangeId);
  }

  add(typed: Typed): void {
    this.#unanswered.set(typed, undefined);
  }

  /** Sends those that this connection has not had, and asks for one response to them all. */
  async ask(leg: Leg): Promise<void> {
    const unasked = this.#where((asked) => asked !== leg);
    for (const { images, text } of unasked) {
      await sendImages(leg.channel, images);
      if (text) sendText(leg.channel, text);
    }
    for (const typed of unasked) this.#unanswered.set(typed, leg);
    if (unasked.length) leg.floor.request();
  }

  /** A response that begins while a request still waits is an earlier one. */
  responseStarted(leg: Leg): void {
    this.#inResponse = leg.floor.hasRequest ? [] : this.#where((asked) => asked === leg);
  }

  /** The present response has said something, or has ended. */
  answered(): void {
    for (const typed of this.#inResponse.splice(0)) this.#unanswered.delete(typed);
  }

  #where(wanted: (asked: Leg | undefined) => boolean): Typed[] {
    return [...this.#unanswered].flatMap(([typed, asked]) => (wanted(asked) ? typed : []));
  }
}
