import type {
  ChatCompletionFunctionTool,
  ChatCompletionMessageParam,
} from 'openai/resources/chat/completions';
import * as z from 'zod/mini';
import { parseJson } from '../../base/json.ts';
import { lenient } from '../lenient.ts';
import type { ModelMessage, ModelRequest, ToolSpec } from '../model.ts';
import { liftToolImages } from '../repair-history.ts';

const replaySchema = z.object({
  /** OpenRouter's `reasoning_details`. */
  details: z.array(z.unknown()),
  /** `reasoning_content`, which DeepSeek and Kimi require on a turn that called tools. */
  thoughts: z.string(),
  /** Each call's `extra_content`. */
  extras: z.array(z.unknown()),
});

export type ChatReplay = z.infer<typeof replaySchema>;

/** What Gemini accepts on a call that another model made. */
const UNSIGNED = { google: { thought_signature: 'skip_thought_signature_validator' } };

function toChatMessage(message: ModelMessage, signsCalls: boolean): ChatCompletionMessageParam {
  const { text } = message;
  if (message.role === 'tool') return { role: 'tool', tool_call_id: message.callId, content: text };
  if (message.role === 'user') {
    const images = message.images?.map((url) => ({ type: 'image_url' as const, image_url: { url } }));
    return { role: 'user', content: images?.length ? [{ type: 'text', text }, ...images] : text };
  }
  if (!message.toolCalls?.length) return { role: 'assistant', content: text };
  const replay = lenient(replaySchema).parse(parseJson(message.replay));
  return {
    role: 'assistant',
    content: text,
    tool_calls: message.toolCalls.map(({ id, ...call }, position) => ({
      id,
      type: 'function',
      function: call,
      extra_content: replay?.extras[position] ?? (signsCalls && position === 0 ? UNSIGNED : undefined),
    })),
    ...(replay?.details.length ? { reasoning_details: replay.details } : {}),
    ...(replay?.thoughts ? { reasoning_content: replay.thoughts } : {}),
  };
}

export function toChatMessages(
  { system, messages }: ModelRequest,
  signsCalls = false,
): ChatCompletionMessageParam[] {
  const turns = liftToolImages(messages).map((message) => toChatMessage(message, signsCalls));
  return system ? [{ role: 'system', content: system }, ...turns] : turns;
}

/** Absent when there are none, since several servers refuse an empty list. */
export function toChatTools(tools: ToolSpec[]): ChatCompletionFunctionTool[] | undefined {
  return tools.length ? tools.map((tool) => ({ type: 'function', function: tool })) : undefined;
}
