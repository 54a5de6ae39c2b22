import { callMessageSchema } from '../../base/call-schema.ts';
import { answerWith, type CallAnswer, type CallRequest, callOver, PendingCalls } from '../../base/calls.ts';
import { attempt, SidelongError, toFailure } from '../../base/failure.ts';
import { nestsDeeperThan, parseJson, textOf } from '../../base/json.ts';
import { validate } from '../../base/validate.ts';
import { isMethod, METHODS, type Method, type Params, type Result } from './protocol.ts';

const MAX_NESTING = 100;

const LOST = new SidelongError(
  'connection_lost',
  'The connection between the bridge and the extension was lost. The call may or may not have taken effect, so look before you repeat it.',
);

export type Handlers = { [M in Method]?: (params: Params<M>, signal: AbortSignal) => Promise<Result<M>> };

/** One end of the line. The command and the extension both use it, and check all that the other sends. */
export class Peer {
  /** What this end answers for now. */
  handlers: Handlers = {};
  readonly #socket: { send(text: string): void; close(): void };
  readonly #closing = new AbortController();
  /** Aborts when the line is lost. */
  readonly closed: AbortSignal = this.#closing.signal;
  readonly #pending = new PendingCalls((request) => this.#send(request));
  readonly #answer = answerWith((method, params, signal) => {
    if (!isMethod(method)) throw new SidelongError('unknown_method', 'There is no such request.');
    return this.#handle(method, params, AbortSignal.any([signal, this.closed]));
  });

  constructor(socket: { send(text: string): void; close(): void }) {
    this.#socket = socket;
  }

  async request<M extends Method>(method: M, params: Params<M>, signal?: AbortSignal): Promise<Result<M>> {
    this.closed.throwIfAborted();
    // A tool's arguments are one level inside the parameters.
    if (nestsDeeperThan(params, MAX_NESTING + 1)) {
      throw new SidelongError('invalid_input', `Arguments may be nested ${MAX_NESTING} deep at most.`);
    }
    return validate(
      METHODS[method].result,
      await callOver(this.#pending.exchange, method, params, signal),
      `answer to ${method}`,
    );
  }

  /** Anything but a message of the protocol ends the line. */
  receive(data: unknown): void {
    if (this.closed.aborted) return;
    const message = callMessageSchema.safeParse(parseJson(textOf(data))).data;
    if (!message) this.close();
    else if (message.type === 'result' || message.type === 'failure') this.#pending.receive(message);
    else void this.#answer(message).then((answer) => answer && this.#reply(answer));
  }

  close(): void {
    if (this.closed.aborted) return;
    this.#closing.abort(LOST);
    this.#pending.failAll(toFailure(LOST));
    this.#socket.close();
  }

  #handle<M extends Method>(method: M, params: unknown, signal: AbortSignal): Promise<Result<M>> {
    const handler: Handlers[M] = this.handlers[method];
    if (!handler) throw new SidelongError('forbidden', `${method} is not answered now.`);
    return handler(validate(METHODS[method].params, params, `request ${method}`), signal);
  }

  /** A result may be too deep or too large to write. */
  async #reply(answer: CallAnswer): Promise<void> {
    const sent = await attempt(() => this.#send(answer));
    if (!sent.ok) this.#send({ type: 'failure', id: answer.id, failure: sent.failure });
  }

  #send(message: CallRequest | CallAnswer): void {
    if (!this.closed.aborted) this.#socket.send(JSON.stringify(message));
  }
}
