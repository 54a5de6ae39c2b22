import { newId } from '../../../base/id.ts';
import type { Channel } from './connection.ts';
import type { ServerError } from './events.ts';

/** How long after the user's last word the service gets to begin a response of its own. */
const OWN_RESPONSE_MS = 2000;

type ToolChoice = 'auto' | 'none';

/** Who has the floor. The service takes one response at a time, and none should begin over the user. */
export class Floor {
  /** The answer's audio is playing, which goes on after its response is done. */
  playing = false;
  readonly #channel: Channel;
  #responding = false;
  #userSpeaks = false;
  #waiting?: ToolChoice;
  #asked?: { eventId: string; toolChoice: ToolChoice };
  #timer?: ReturnType<typeof setTimeout>;

  constructor(channel: Channel) {
    this.#channel = channel;
  }

  /** A request has yet to go out. */
  get hasRequest(): boolean {
    return this.#waiting !== undefined;
  }

  /** Asks for a response as soon as one may begin. Requests that wait become one. */
  request(toolChoice: ToolChoice = 'auto'): void {
    this.#waiting = toolChoice;
    this.#ask();
  }

  /** Cuts the answer short, as the service itself does when the user speaks. */
  interrupt(): void {
    if (this.#responding) this.#channel.send({ type: 'response.cancel' });
    if (this.#responding || this.playing) this.#channel.send({ type: 'output_audio_buffer.clear' });
    this.#userSpeaks = false;
  }

  speechStarted(): void {
    clearTimeout(this.#timer);
    this.#userSpeaks = true;
    this.playing = false;
  }

  speechStopped(): void {
    this.#timer = setTimeout(() => {
      this.#userSpeaks = false;
      this.#ask();
    }, OWN_RESPONSE_MS);
  }

  responseStarted(): void {
    // The response to the user's words also answers whatever was added while they spoke.
    if (this.#userSpeaks && !this.#responding) this.#waiting = undefined;
    this.#userSpeaks = false;
    this.#responding = true;
  }

  responseEnded(): void {
    this.#responding = false;
    this.#ask();
  }

  /** Returns whether the error was only a race for the floor, which the user need not hear of. */
  absorbs({ code, event_id: eventId }: ServerError): boolean {
    if (code === 'conversation_already_has_active_response') {
      this.#waiting ??= this.#asked?.toolChoice;
      this.#ask();
      return true;
    }
    if (eventId && eventId === this.#asked?.eventId) this.responseEnded();
    return code === 'response_cancel_not_active';
  }

  #ask(): void {
    const toolChoice = this.#waiting;
    if (!toolChoice || this.#responding || this.#userSpeaks) return;
    this.#waiting = undefined;
    this.#responding = true;
    this.#asked = { eventId: newId(), toolChoice };
    this.#channel.send({
      type: 'response.create',
      event_id: this.#asked.eventId,
      ...(toolChoice === 'none' && { response: { tool_choice: toolChoice } }),
    });
  }
}
