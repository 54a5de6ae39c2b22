import { newId } from '../../../base/id.ts';
import type { Channel } from './connection.ts';
import type { ServerError } from './events.ts';

const OLDER_END = Date.parse('2027-02-26');

/**
 * Has the service write the user's speech down, with the first model that it accepts. An account may lack any
 * one of them, so this is asked apart from the rest of the session, which a refusal would take with it.
 */
export class Transcriber {
  readonly #channel: Channel;
  // The older models are documented for WebRTC and their successor is not, so one leads until they shut down.
  readonly #models =
    Date.now() < OLDER_END ? ['gpt-4o-mini-transcribe', 'gpt-transcribe', 'whisper-1'] : ['gpt-transcribe'];
  #eventId?: string;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** Asks for the next model. False if none is left. */
  next(): boolean {
    const model = this.#models.shift();
    if (!model) return false;
    this.#eventId = newId();
    const session = { type: 'realtime', audio: { input: { transcription: { model } } } } as const;
    this.#channel.send({ type: 'session.update', event_id: this.#eventId, session });
    return true;
  }

  /** Whether the error is the answer to its own request. */
  wasRefused({ event_id: eventId }: ServerError): boolean {
    return eventId === this.#eventId;
  }

  /** The service may accept a model, and say only at the first words that the account cannot use it. */
  failed({ code, message }: ServerError): void {
    if (code === 'model_not_found' || /\bmodel\b/i.test(message)) this.next();
  }
}
