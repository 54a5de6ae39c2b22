import * as z from 'zod/mini';
import { Fault, filtered } from '../fault.ts';
import { lenient, maybeNumber, maybeText } from '../lenient.ts';
import type { ModelEvent } from '../model.ts';

const usageSchema = lenient(
  z.object({
    input_tokens: maybeNumber,
    cache_read_input_tokens: maybeNumber,
    cache_creation_input_tokens: maybeNumber,
    output_tokens: maybeNumber,
  }),
);
const eventSchema = lenient(
  z.object({
    type: z.string(),
    index: maybeNumber,
    message: lenient(z.object({ usage: usageSchema })),
    content_block: lenient(z.object({ type: z.string(), id: maybeText, name: maybeText, data: maybeText })),
    delta: lenient(
      z.object({
        text: maybeText,
        thinking: maybeText,
        signature: maybeText,
        partial_json: maybeText,
        stop_reason: maybeText,
      }),
    ),
    usage: usageSchema,
  }),
);

interface Block {
  type: string;
  id?: string;
  name?: string;
  data?: string;
  /** The thinking, or a call's arguments. */
  written: string;
  signature: string;
}

function signedThinking({ type, written, signature, data }: Block): object[] {
  if (type === 'redacted_thinking') return [{ type, data }];
  return type === 'thinking' && signature ? [{ type, thinking: written, signature }] : [];
}

export async function* readMessagesStream(events: AsyncIterable<unknown>): AsyncGenerator<ModelEvent> {
  const blocks = new Map<number | undefined, Block>();
  let inputTokens = 0;
  for await (const raw of events) {
    const event = eventSchema.parse(raw);
    if (!event) throw new Fault('not-a-model');
    const { delta } = event;
    const usage = event.usage ?? event.message?.usage;
    const cached = (usage?.cache_read_input_tokens ?? 0) + (usage?.cache_creation_input_tokens ?? 0);
    inputTokens = Math.max(inputTokens, (usage?.input_tokens ?? 0) + cached);
    if (event.content_block) blocks.set(event.index, { ...event.content_block, written: '', signature: '' });
    if (!delta) continue;

    if (delta.text) yield { type: 'text', text: delta.text };
    if (delta.thinking) yield { type: 'reasoning', text: delta.thinking };
    const block = blocks.get(event.index);
    if (block) {
      block.written += delta.thinking ?? delta.partial_json ?? '';
      block.signature += delta.signature ?? '';
    }
    if (!delta.stop_reason) continue;

    if (delta.stop_reason === 'refusal') throw filtered();
    const toolCalls = [...blocks.values()]
      .filter(({ type }) => type === 'tool_use')
      .map(({ id = '', name = '', written }) => ({ id, name, arguments: written || '{}' }));
    const thinking = [...blocks.values()].flatMap(signedThinking);
    yield {
      type: 'finish',
      reason: /max_tokens|context_window/.test(delta.stop_reason) ? 'length' : 'stop',
      toolCalls,
      usage: { inputTokens, outputTokens: usage?.output_tokens ?? 0 },
      replay: toolCalls.length && thinking.length ? JSON.stringify(thinking) : undefined,
    };
    return;
  }
  throw new Fault('cut');
}
