import type { ModelEvent } from '../model.ts';
import type { ModelCall } from './adapter.ts';
import { toChatMessages, toChatTools } from './chat-messages.ts';
import { readChatStream } from './chat-stream.ts';
import { streamEvents } from './transport.ts';

/** Chat Completions, which every provider speaks unless its row says otherwise. */
export function stream(call: ModelCall): AsyncIterable<ModelEvent> {
  const { endpoint, info, request, refused, thinking } = call;
  const effort = thinking === 'off' ? 'none' : thinking;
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
  return readChatStream(events);
}
