import { untilAborted } from '../../base/async.ts';
import { attempt, type Outcome, SidelongError, unwrap } from '../../base/failure.ts';
import { nestsDeeperThan, parseJson, textOf } from '../../base/json.ts';
import { validate } from '../../base/validate.ts';
import {
  isMethod,
  METHODS,
  type Message,
  type Method,
  messageSchema,
  type Params,
  type Result,
} from './protocol.ts';

const MAX_NESTING = 100;

export type Handlers = {
  [M in Method]?: (params: Params<M>, signal: AbortSignal) => Promise<Result<M>>;
};

function parse(data: unknown): Message | undefined {
  return messageSchema.safeParse(parseJson(textOf(data))).data;
}

/** One end of the line. The command and the extension both use it. */
export class Peer {
  /** What this end answers for now. */
  handlers: Handlers = {};
  readonly #socket: { send(text: string): void; close(): void };
  readonly #closing = new AbortController();
  /** Aborts when the line is lost. */
  readonly closed: AbortSignal = this.#closing.signal;
  readonly #asked = new Map<number, (outcome: Outcome<unknown>) => void>();
  readonly #answering = new Map<number, AbortController>();
  #lastId = 0;

  constructor(socket: { send(text: string): void; close(): void }) {
    this.#socket = socket;
  }

  async request<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Result<M>> {
    const ended = AbortSignal.any(signal ? [this.closed, signal] : [this.closed]);
    ended.throwIfAborted();
    // A tool's arguments are one level inside the parameters.
    if (nestsDeeperThan(params, MAX_NESTING + 1)) {
      throw new SidelongError('invalid_input', `Arguments may be nested ${MAX_NESTING} deep at most.`);
    }
    const id = ++this.#lastId;
    const answered = new Promise<Outcome<unknown>>((resolve) => this.#asked.set(id, resolve));
    try {
      this.#send({ type: 'request', id, method, params });
      return validate(
        METHODS[method].result,
        unwrap(await untilAborted(answered, ended)),
        `answer to ${method}`,
      );
    } finally {
      this.#asked.delete(id);
      if (signal?.aborted) this.#send({ type: 'cancel', id });
    }
  }

  /** Anything but a message of the protocol ends the line. */
  receive(data: unknown): void {
    if (this.closed.aborted) return;
    const message = parse(data);
    if (!message) this.close();
    else if (message.type === 'request') void this.#answer(message);
    else if (message.type === 'cancel') this.#answering.get(message.id)?.abort();
    else if (message.type === 'result') this.#asked.get(message.id)?.({ ok: true, value: message.value });
    else this.#asked.get(message.id)?.({ ok: false, failure: message.failure });
  }

  close(): void {
    if (this.closed.aborted) return;
    this.#closing.abort(
      new SidelongError(
        'connection_lost',
        'The connection between the bridge and the extension was lost. The call may or may not have taken effect, so look before you repeat it.',
      ),
    );
    for (const call of this.#answering.values()) call.abort(this.closed.reason);
    this.#socket.close();
  }

  async #answer({ id, method, params }: Extract<Message, { type: 'request' }>): Promise<void> {
    const call = new AbortController();
    this.#answering.set(id, call);
    const outcome = await attempt(async () => {
      if (!isMethod(method)) throw new SidelongError('unknown_method', 'There is no such request.');
      this.#send({ type: 'result', id, value: await this.#handle(method, params, call.signal) });
    });
    this.#answering.delete(id);
    if (!outcome.ok) this.#send({ type: 'failure', id, failure: outcome.failure });
  }

  #handle<M extends Method>(method: M, params: unknown, signal: AbortSignal): Promise<Result<M>> {
    const handler: Handlers[M] = this.handlers[method];
    if (!handler) throw new SidelongError('forbidden', `${method} is not answered now.`);
    return handler(validate(METHODS[method].params, params, `request ${method}`), signal);
  }

  #send(message: Message): void {
    if (!this.closed.aborted) this.#socket.send(JSON.stringify(message));
  }
}
