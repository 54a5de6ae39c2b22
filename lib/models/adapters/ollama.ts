import * as z from 'zod/mini';
import { parseJson } from '../../base/json.ts';
import { serverRoot } from '../endpoint.ts';
import { lenient, maybeFlag, maybeNumber, maybeText } from '../lenient.ts';
import type { ModelEvent, ModelMessage } from '../model.ts';
import { liftToolImages } from '../repair-history.ts';
import type { ModelCall } from './adapter.ts';
import { toChatTools } from './chat-messages.ts';
import { readChatStream } from './chat-stream.ts';
import { splitDataUrl } from './data-url.ts';
import { streamEvents } from './transport.ts';

const lineSchema = lenient(
  z.object({
    message: z.object({
      content: maybeText,
      thinking: maybeText,
      tool_calls: lenient(z.array(z.unknown())),
    }),
    done: maybeFlag,
    done_reason: maybeText,
    prompt_eval_count: maybeNumber,
    eval_count: maybeNumber,
  }),
);

function toOllamaMessage(message: ModelMessage): object {
  const { role, text: content } = message;
  if (message.role === 'tool')
    return { role, content, tool_name: message.name, tool_call_id: message.callId };
  if (message.role === 'user')
    return { role, content, images: message.images?.map((url) => splitDataUrl(url).data) };
  const calls = message.toolCalls?.map(({ id, name, arguments: written }) => ({
    id,
    function: { name, arguments: parseJson(written) },
  }));
  return { role, content, tool_calls: calls };
}

/** Ollama's lines carry the same things as Chat Completions chunks, so one reader serves both. */
async function* asChatChunks(lines: AsyncIterable<unknown>): AsyncGenerator<unknown> {
  for await (const raw of lines) {
    const line = lineSchema.parse(raw);
    yield line && {
      choices: [
        {
          delta: { ...line.message, reasoning: line.message.thinking },
          finish_reason: line.done && (line.done_reason ?? 'stop'),
        },
      ],
      usage: { prompt_tokens: line.prompt_eval_count, completion_tokens: line.eval_count },
    };
  }
}

/** Ollama's own API. Unlike its `/v1`, it lets a request set the context size and forbid cutting the prompt. */
export function stream(call: ModelCall): AsyncIterable<ModelEvent> {
  const { endpoint, info, request, thinking } = call;
  const body = {
    model: info.id,
    messages: [
      ...(request.system ? [{ role: 'system', content: request.system }] : []),
      ...liftToolImages(request.messages).map(toOllamaMessage),
    ],
    tools: toChatTools(request.tools),
    think: thinking === 'off' ? false : thinking,
    truncate: false,
    options: { num_ctx: info.contextTokens, num_predict: request.maxOutputTokens },
  };
  const lines = streamEvents(call, (client, options) =>
    client.post(`${serverRoot(endpoint)}/api/chat`, { ...options, body }),
  );
  return readChatStream(asChatChunks(lines));
}
