import type { ModelEvent, ModelRequest } from '../model.ts';
import { promptTokens } from '../prompt-tokens.ts';
import type { ModelCall } from './adapter.ts';
import { toChatMessages, toChatTools } from './chat-messages.ts';
import { readChatStream } from './chat-stream.ts';
import { streamEvents } from './transport.ts';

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

/** Chat Completions, which every provider speaks unless its row says otherwise. */
export async function* stream(call: ModelCall): AsyncGenerator<ModelEvent> {
  const { endpoint, info, request, refused, thinking } = call;
  const hosted = endpoint.provider.kind === 'keyed' || endpoint.provider.kind === 'free';
  const effort =
    thinking === 'off' || (request.tools.length && refused.has('thinking_with_tools')) ? 'none' : thinking;
  const events = streamEvents(call, (client, options) =>
    client.chat.completions.create(
      {
        model: info.id,
        messages: toChatMessages(request, endpoint.provider.signsCalls),
        tools: toChatTools(request.tools),
        stream: true,
        stream_options: refused.has('usage') ? undefined : { include_usage: true },
        [refused.has('max_tokens') ? 'max_completion_tokens' : 'max_tokens']: request.maxOutputTokens,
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
