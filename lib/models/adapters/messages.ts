import * as z from 'zod/mini';
import { parseJson } from '../../base/json.ts';
import { lenient } from '../lenient.ts';
import type { ModelEvent, ModelMessage } from '../model.ts';
import type { ModelCall } from './adapter.ts';
import { splitDataUrl } from './data-url.ts';
import { readMessagesStream } from './messages-stream.ts';
import { outputLimit } from './output-limit.ts';
import { streamEvents } from './transport.ts';

const THINKING_BUDGETS = { low: 2048, medium: 8192, high: 16_384 };

interface Turn {
  role: 'user' | 'assistant';
  content: unknown[];
}

function toBlocks(message: ModelMessage): unknown[] {
  // The API refuses a text block that is blank.
  const text = message.text.trim() ? [{ type: 'text', text: message.text }] : [];
  if (message.role === 'assistant') {
    const thinking = lenient(z.array(z.unknown())).parse(parseJson(message.replay)) ?? [];
    const calls = (message.toolCalls ?? []).map(({ id, name, arguments: written }) => ({
      type: 'tool_use',
      id,
      name,
      input: parseJson(written),
    }));
    return [...thinking, ...text, ...calls];
  }
  const images = (message.images ?? []).map(splitDataUrl).map(({ mediaType, data }) => ({
    type: 'image',
    source: { type: 'base64', media_type: mediaType, data },
  }));
  const content = [...text, ...images];
  return message.role === 'user'
    ? content
    : [{ type: 'tool_result', tool_use_id: message.callId, content, is_error: message.failed }];
}

/** The results of one turn's calls must all be in the next user turn. */
function toTurns(messages: ModelMessage[]): Turn[] {
  const turns: Turn[] = [];
  for (const message of messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const last = turns.at(-1);
    if (last?.role === role) last.content.push(...toBlocks(message));
    else turns.push({ role, content: toBlocks(message) });
  }
  return turns;
}

/** Models before Claude 4.6 take a budget in place of an effort. */
function outputSettings(call: ModelCall): object {
  const { refused, thinking } = call;
  const budget = thinking && thinking !== 'off' ? THINKING_BUDGETS[thinking] : 0;
  const limit = outputLimit(call);
  if (!budget) return { max_tokens: limit, thinking: thinking && { type: 'disabled' } };
  return refused.has('adaptive')
    ? { max_tokens: limit, thinking: { type: 'enabled', budget_tokens: Math.min(budget, limit - 1) } }
    : {
        max_tokens: limit,
        thinking: { type: 'adaptive', display: 'summarized' },
        output_config: { effort: thinking },
      };
}

/** Anthropic's Messages API, over the same transport as the rest: its own SDK would add 101 KB. */
export function stream(call: ModelCall): AsyncIterable<ModelEvent> {
  const { info, request, refused } = call;
  const body = {
    model: info.id,
    system: request.system || undefined,
    messages: toTurns(request.messages),
    tools: request.tools.length
      ? request.tools.map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters }))
      : undefined,
    // Every step resends the page, and a cached prefix costs a fraction.
    cache_control: refused.has('caching') ? undefined : { type: 'ephemeral' },
    stream: true,
    ...outputSettings(call),
  };
  return readMessagesStream(
    streamEvents(call, (client, options) => client.post('/messages', { ...options, body })),
  );
}
