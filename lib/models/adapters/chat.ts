import { estimateTokens } from '../../base/tokens.ts';
import type { ModelEvent, ModelRequest } from '../model.ts';
import { promptTokens } from '../prompt-tokens.ts';
import type { ModelCall } from './adapter.ts';
import { toChatMessages, toChatTools } from './chat-messages.ts';
import { readChatStream } from './chat-stream.ts';
import { outputLimit } from './output-limit.ts';
import { streamEvents } from './transport.ts';

const MIN_OUTPUT_TOKENS = 1024;
const IMAGE_TOKENS = 2000;
/** Of the room that an estimate leaves. */
const SAFE_SHARE = 0.75;
const SMALLEST_CONTEXT_TOKENS = 2048;
/** Hardly any text takes fewer tokens than this share of the estimate. */
const LEANEST_SHARE = 0.8;

/** Whether the server counted just a usual context size, or far less than was sent. */
function mayBeCut(request: ModelRequest, counted: number): boolean {
  const fewest = promptTokens(request) * LEANEST_SHARE;
  return (
    (counted >= SMALLEST_CONTEXT_TOKENS && counted % 1024 === 0) ||
    (fewest > SMALLEST_CONTEXT_TOKENS && counted < fewest)
  );
}

/** Such a provider also refuses a limit that does not fit in the context beside the prompt. */
function maxTokens(call: ModelCall): number | undefined {
  const { endpoint, info, request } = call;
  if (request.maxOutputTokens || !endpoint.provider.reservesOutput) return request.maxOutputTokens;
  const prompt = JSON.stringify(request, (name, value) => (name === 'images' ? undefined : value));
  const images = request.messages.flatMap((each) => (each.role !== 'assistant' && each.images) || []).length;
  const room = (info.contextTokens - estimateTokens(prompt) - images * IMAGE_TOKENS) * SAFE_SHARE;
  return Math.min(outputLimit(call), Math.max(MIN_OUTPUT_TOKENS, Math.floor(room)));
}

/** Chat Completions, which every provider speaks unless its row says otherwise. */
export async function* stream(call: ModelCall): AsyncGenerator<ModelEvent> {
  const { endpoint, info, request, refused, thinking } = call;
  const hosted = endpoint.provider.kind === 'keyed' || endpoint.provider.kind === 'free';
  const effort =
    thinking === 'off' || (request.tools.length && refused.has('thinking_with_tools')) ? 'none' : thinking;
  const cached = endpoint.provider.cachedOnRequest?.test(info.id) && !refused.has('caching');
  const events = streamEvents(call, (client, options) =>
    client.chat.completions.create(
      {
        model: info.id,
        messages: toChatMessages(request, endpoint.provider.signsCalls),
        tools: toChatTools(request.tools),
        stream: true,
        stream_options: refused.has('usage') ? undefined : { include_usage: true },
        [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: maxTokens(call),
        ...(cached && { cache_control: { type: 'ephemeral' } }),
        ...(effort && endpoint.provider.reasoningObject
          ? { reasoning: { effort } }
          : { reasoning_effort: effort }),
      },
      options,
    ),
  );
  for await (const event of readChatStream(events)) {
    if (event.type === 'finish' && event.usage && !hosted && mayBeCut(request, event.usage.inputTokens)) {
      await (await import('./silent-cut.ts')).refuseCutPrompt(call, event.usage.inputTokens);
    }
    yield event;
  }
}
