import { APIConnectionError, APIError, type APIPromise, OpenAI } from 'openai';
import { Stream } from 'openai/streaming';
import { parseJson } from '../../base/json.ts';
import { Fault } from '../fault.ts';
import type { ModelCall } from './adapter.ts';

/** A local server may load the model and read a long prompt on a CPU before it says anything. */
const FIRST_EVENT_MS = 300_000;
const NEXT_EVENT_MS = 120_000;

class Client extends OpenAI {
  // The SDK keeps only `body.error`, which Gemini's arrays and Cerebras's bare errors do not have.
  protected override makeStatusError(
    status: number,
    body: object,
    text: string | undefined,
    headers: Headers,
  ): APIError {
    return new APIError(status, body ?? (text ? { message: text } : undefined), text, headers);
  }
}

async function* readEvents(response: Response, connection: AbortController): AsyncGenerator<unknown> {
  const type = response.headers.get('content-type') ?? '';
  if (!response.body || type.includes('html')) throw new Fault('not-a-model');
  if (type.includes('ndjson')) return yield* Stream.fromReadableStream(response.body, connection);
  if (!type.includes('json')) {
    let isStream = type.includes('event-stream');
    for await (const event of Stream.fromSSEResponse(response, connection)) {
      isStream = true;
      yield event;
    }
    if (!isStream) throw new Fault('not-a-model');
    return;
  }
  // Some gateways ignore `stream` and answer in one piece. Others only mislabel their stream.
  const text = await response.text();
  const whole = parseJson(text);
  yield* whole ? [whole] : Stream.fromSSEResponse(new Response(text), connection);
}

function toFault(error: unknown): Fault {
  if (error instanceof Fault) return error;
  if (error instanceof APIConnectionError) return new Fault('unreachable');
  if (!(error instanceof APIError)) return new Fault('cut');
  return new Fault('refused', { status: error.status, body: error.error, headers: error.headers });
}

/** Sends one request through the SDK and yields the JSON events of its answer, unchecked. */
export async function* streamEvents(
  { endpoint, signal }: Pick<ModelCall, 'endpoint' | 'signal'>,
  send: (client: OpenAI, options: { signal: AbortSignal }) => APIPromise<unknown>,
): AsyncGenerator<unknown> {
  const client = new Client({
    baseURL: endpoint.baseUrl,
    // The SDK insists on a key. The endpoint replaces all of its headers.
    apiKey: 'unused',
    fetch: (url, init) => endpoint.fetch(String(url), init),
    dangerouslyAllowBrowser: true,
    maxRetries: 0,
  });
  const connection = new AbortController();
  const hangUp = (): void => connection.abort();
  let stalled = false;
  const watch = (ms: number): ReturnType<typeof setTimeout> =>
    setTimeout(() => {
      stalled = true;
      hangUp();
    }, ms);

  signal.throwIfAborted();
  signal.addEventListener('abort', hangUp);
  let watchdog = watch(FIRST_EVENT_MS);
  try {
    const response = await send(client, { signal: connection.signal }).asResponse();
    for await (const event of readEvents(response, connection)) {
      clearTimeout(watchdog);
      if (Object(event).error) throw new Fault('refused', { body: event });
      yield event;
      watchdog = watch(NEXT_EVENT_MS);
    }
    // The SDK ends an aborted stream as if it were complete.
    connection.signal.throwIfAborted();
  } catch (error) {
    signal.throwIfAborted();
    throw stalled ? new Fault('stalled') : toFault(error);
  } finally {
    clearTimeout(watchdog);
    signal.removeEventListener('abort', hangUp);
    hangUp();
  }
}
