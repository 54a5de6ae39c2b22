import { jsonBytes } from '../../base/json.ts';
import type { ModelCall } from '../adapters/adapter.ts';
import { ownPass, PASS_HEADER } from '../gateway-pass.ts';
import type { GatewayNote } from '../gateway-terms.ts';
import { ModelError, type ModelRequest } from '../model.ts';
import { dropImages } from '../simplify-history.ts';

/** More than a wire API writes around one message, image, call or tool. */
const WRAPPING_BYTES = 100;

function bodyBytes(request: ModelRequest): number {
  const items = request.messages.flatMap((each) => [
    each,
    ...((each.role === 'assistant' ? each.toolCalls : each.images) ?? []),
  ]);
  return jsonBytes(request) + WRAPPING_BYTES * (items.length + request.tools.length + 3);
}

/** Earlier images give way, oldest first. What is still too large is never sent. */
function fitBody(request: ModelRequest, maxBytes: number): ModelRequest {
  const fitted = { ...request, messages: [...request.messages] };
  const asked = request.messages.findLastIndex(({ role }) => role === 'user');
  for (const [index, message] of request.messages.slice(0, asked).entries()) {
    if (message.role !== 'assistant' && message.images && bodyBytes(fitted) > maxBytes)
      fitted.messages[index] = dropImages(message, 'there is no room to send it again');
  }
  if (bodyBytes(fitted) <= maxBytes) return fitted;
  throw new ModelError(
    'model_context_overflow',
    `This site takes at most ${maxBytes / 1e6} MB at once. Send less text, or fewer images.`,
  );
}

/** The call on the terms of Sidelong's gateway: in its API, within its size, and with a pass. */
export async function throughGateway(call: ModelCall, note: GatewayNote): Promise<ModelCall> {
  const { endpoint, signal } = call;
  const { api, maxBodyBytes, challenge } = note.terms;
  const request = fitBody(call.request, maxBodyBytes);
  const pass = challenge && { [PASS_HEADER]: await ownPass(challenge, Boolean(note.needsPass), signal) };
  note.needsPass = false;
  return {
    ...call,
    request,
    endpoint: { ...endpoint, wire: api, fetch: (url, init) => endpoint.fetch(url, init, pass) },
  };
}
