import { untilAborted } from './async.ts';
import { attempt, type Failure, SidelongError } from './failure.ts';

// The one way to call another context: views to the host, the worker to pages and its offscreen document, and
// both ends of the bridge. Only JSON travels. A failure keeps its code, and a call can be cancelled.

export type CallRequest =
  { type: 'request'; id: number; method: string; params?: unknown } | { type: 'cancel'; id: number };

export type CallAnswer =
  { type: 'result'; id: number; value?: unknown } | { type: 'failure'; id: number; failure: Failure };

/** Carries a request there and its answer back. A cancellation has none. */
export type Exchange = (request: CallRequest) => Promise<CallAnswer | undefined>;

const MAX_EARLY_CANCELS = 32;

/** From the clock, since a page may remember the ids of a worker that has since restarted. */
let lastId = Date.now();

export async function callOver(
  exchange: Exchange,
  method: string,
  params: unknown,
  signal?: AbortSignal,
): Promise<unknown> {
  signal?.throwIfAborted();
  const id = ++lastId;
  const cancel = (): void => void attempt(() => exchange({ type: 'cancel', id }));
  signal?.addEventListener('abort', cancel);
  const answering = exchange({ type: 'request', id, method, params });
  const answer = await (signal ? untilAborted(answering, signal) : answering).finally(() =>
    signal?.removeEventListener('abort', cancel),
  );
  if (answer?.type === 'result') return answer.value;
  throw new SidelongError(
    answer?.failure.code ?? 'unexpected',
    answer?.failure.message ?? `${method} got no answer.`,
  );
}

/** The far end of an exchange. */
export function answerWith(
  handle: (method: string, params: unknown, signal: AbortSignal) => unknown,
): Exchange {
  const running = new Map<number, AbortController>();
  // A cancellation may overtake its request.
  let cancelled: number[] = [];
  return async (request) => {
    const { id } = request;
    if (request.type === 'cancel') {
      cancelled = [...cancelled, id].slice(-MAX_EARLY_CANCELS);
      return void running.get(id)?.abort();
    }
    const controller = new AbortController();
    if (cancelled.includes(id)) controller.abort();
    running.set(id, controller);
    const outcome = await attempt(() => handle(request.method, request.params, controller.signal));
    running.delete(id);
    return outcome.ok
      ? { type: 'result', id, value: outcome.value }
      : { type: 'failure', id, failure: outcome.failure };
  };
}

/** An exchange over a port or a socket, where answers arrive as messages of their own. */
export class PendingCalls {
  readonly waiting = new Map<number, (answer?: CallAnswer) => void>();
  readonly #post: (request: CallRequest) => void;

  constructor(post: (request: CallRequest) => void) {
    this.#post = post;
  }

  readonly exchange: Exchange = (request) =>
    new Promise<CallAnswer | undefined>((settle) => {
      this.waiting.set(request.id, settle);
      this.#post(request);
      if (request.type === 'cancel') settle(undefined);
    }).finally(() => this.waiting.delete(request.id));

  receive(answer: CallAnswer): void {
    this.waiting.get(answer.id)?.(answer);
  }

  failAll(failure: Failure): void {
    for (const id of this.waiting.keys()) this.receive({ type: 'failure', id, failure });
  }
}

/** The functions of an object in another context. A last argument may be an `AbortSignal`. */
export type Remote<Api> = {
  [Name in keyof Api]: Api[Name] extends (...args: infer Args) => infer Result
    ? (...args: Args) => Promise<Awaited<Result>>
    : never;
};

export function remote<Api>(exchange: Exchange): Remote<Api> {
  const method =
    (name: string) =>
    (...args: unknown[]): Promise<unknown> => {
      const signal = args.find((arg) => arg instanceof AbortSignal);
      return callOver(
        exchange,
        name,
        { args: signal ? args.slice(0, -1) : args, cancellable: Boolean(signal) },
        signal,
      );
    };
  // With a `then`, awaiting the object itself would call it.
  return new Proxy({} as Remote<Api>, {
    get: (_, name: string) => (name === 'then' ? undefined : method(name)),
  });
}

/** The far end of `remote`, for callers that are Sidelong's own code. */
export function serve(load: () => object | Promise<object>): Exchange {
  return answerWith(async (method, params, signal) => {
    const { args, cancellable } = params as { args: unknown[]; cancellable: boolean };
    return Reflect.get(await load(), method)(...args, ...(cancellable ? [signal] : []));
  });
}
