import type * as z from 'zod/mini';
import { toFailure } from '../../lib/base/failure.ts';
import { nestsDeeperThan, parseJson } from '../../lib/base/json.ts';
import { validate } from '../../lib/base/validate.ts';
import { Refusal } from './refusal.ts';

/** Far above any tool's schema, and far below what would overflow the stack when the body is written out again. */
const MAX_DEPTH = 200;
const MAX_DISCARDED_BYTES = 16_000_000;
const DISCARD_MS = 10_000;

/** Past the limit it stops, and leaves the rest to be read. */
async function read(
  { body, headers }: Request,
  maxBytes: number,
  take: (chunk: Uint8Array) => void,
  signal?: AbortSignal,
): Promise<void> {
  let bytes = 0;
  function check(size: number): void {
    if (size <= maxBytes) return;
    throw new Refusal(
      413,
      'request_too_large',
      `The request is larger than this site’s limit of ${maxBytes} bytes.`,
      { failure: 'model_context_overflow' },
    );
  }
  function write(chunk: Uint8Array): void {
    bytes += chunk.length;
    check(bytes);
    take(chunk);
  }
  check(Number(headers.get('content-length')) || 0);
  await body?.pipeTo(new WritableStream({ write }), { preventCancel: true, signal });
}

export async function readJson<T>(request: Request, schema: z.ZodMiniType<T>, maxBytes: number): Promise<T> {
  const invalid = (message: string): Refusal => new Refusal(400, 'invalid_request', message);
  const decoder = new TextDecoder();
  let text = '';
  await read(request, maxBytes, (chunk) => {
    text += decoder.decode(chunk, { stream: true });
  });
  const body = parseJson(text + decoder.decode());
  if (body === undefined) throw invalid('The request is not JSON.');
  if (nestsDeeperThan(body, MAX_DEPTH)) throw invalid(`The request nests deeper than ${MAX_DEPTH} levels.`);
  try {
    return validate(schema, body, 'request');
  } catch (error) {
    throw invalid(toFailure(error).message);
  }
}

/**
 * Reads what is left of a refused request, or gives false. A server resets a connection that it leaves
 * unread, which would lose this answer or the next request.
 */
export function discardRest(request: Request): Promise<boolean> {
  return read(request, MAX_DISCARDED_BYTES, () => {}, AbortSignal.timeout(DISCARD_MS)).then(
    () => true,
    () => false,
  );
}
