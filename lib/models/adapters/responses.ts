import type { ResponseInputItem } from 'openai/resources/responses/responses';
import * as z from 'zod/mini';
import { parseJson } from '../../base/json.ts';
import { Fault, filtered } from '../fault.ts';
import { lenient, maybeNumber, maybeText } from '../lenient.ts';
import type { ModelEvent, ModelMessage, ToolCall } from '../model.ts';
import { liftToolImages } from '../repair-history.ts';
import type { ModelCall } from './adapter.ts';
import { streamEvents } from './transport.ts';

const reasoningSchema = z.object({
  type: z.literal('reasoning'),
  id: z.string(),
  summary: z.array(z.object({ type: z.literal('summary_text'), text: z.string() })),
  encrypted_content: z.string().check(z.minLength(1)),
});
const callSchema = z.object({
  type: z.literal('function_call'),
  call_id: z.string(),
  name: z.string(),
  arguments: maybeText,
});
const phase = z.enum(['commentary', 'final_answer']);
const messageSchema = z.object({
  type: z.literal('message'),
  phase,
  content: z.array(z.object({ text: maybeText, refusal: maybeText })),
});
const itemSchema = lenient(z.union([reasoningSchema, callSchema, messageSchema]));
/** A message by its length, since the transcript has the text. */
const replaySchema = z.array(
  z.union([reasoningSchema, z.object({ type: z.literal('message'), phase, length: z.number() })]),
);
const eventSchema = lenient(
  z.object({
    type: z.string(),
    delta: maybeText,
    summary_index: maybeNumber,
    item: itemSchema,
    response: lenient(
      z.object({
        error: z.optional(z.unknown()),
        output: lenient(z.array(itemSchema)),
        incomplete_details: lenient(z.object({ reason: maybeText })),
        usage: lenient(z.object({ input_tokens: z.number(), output_tokens: z.number() })),
      }),
    ),
  }),
);

type Item = NonNullable<z.infer<typeof itemSchema>>;

/** The model does worse when it cannot tell its remarks along the way from its answers. */
function toSaid(text: string, replay: string | undefined): ResponseInputItem[] {
  const items = lenient(replaySchema).parse(parseJson(replay)) ?? [];
  const last = items.findLast(({ type }) => type === 'message');
  let rest = text;
  const said = items.flatMap((item): ResponseInputItem[] => {
    if (item.type === 'reasoning') return [item];
    const content = rest.slice(0, item === last ? undefined : item.length);
    rest = rest.slice(content.length);
    return content ? [{ type: 'message', role: 'assistant', content, phase: item.phase }] : [];
  });
  return rest ? [...said, { type: 'message', role: 'assistant', content: rest }] : said;
}

/** Reasoning is needed again only while its calls are being answered. */
function toReplay(items: Item[]): string | undefined {
  const called = items.some(({ type }) => type === 'function_call');
  const kept = items.flatMap((item): z.infer<typeof replaySchema> => {
    if (item.type !== 'message') return called && item.type === 'reasoning' ? [item] : [];
    const { length } = item.content.map(({ text, refusal }) => text ?? refusal ?? '').join('');
    return [{ type: item.type, phase: item.phase, length }];
  });
  return kept.length ? JSON.stringify(kept) : undefined;
}

function toInput(message: ModelMessage): ResponseInputItem[] {
  const { text } = message;
  if (message.role === 'tool')
    return [{ type: 'function_call_output', call_id: message.callId, output: text }];
  if (message.role === 'user') {
    const images = (message.images ?? []).map(
      (url) => ({ type: 'input_image', image_url: url, detail: 'auto' }) as const,
    );
    return [{ type: 'message', role: 'user', content: [{ type: 'input_text', text }, ...images] }];
  }
  return [
    ...toSaid(text, message.replay),
    ...(message.toolCalls ?? []).map(
      ({ id, ...call }) => ({ type: 'function_call', call_id: id, ...call }) as const,
    ),
  ];
}

function toCalls(items: Item[]): ToolCall[] {
  return items.flatMap((item) =>
    item.type === 'function_call'
      ? { id: item.call_id, name: item.name, arguments: item.arguments || '{}' }
      : [],
  );
}

async function* readResponseStream(events: AsyncIterable<unknown>): AsyncGenerator<ModelEvent> {
  const streamed: Item[] = [];
  for await (const raw of events) {
    const event = eventSchema.parse(raw);
    if (!event) throw new Fault('not-a-model');
    switch (event.type) {
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        if (event.delta) yield { type: 'text', text: event.delta };
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        if (event.delta) yield { type: 'reasoning', text: event.delta };
        break;
      case 'response.reasoning_summary_part.added':
        if (event.summary_index) yield { type: 'reasoning', text: '\n\n' };
        break;
      // Calls are taken whole, since llama-server never marks the end of their arguments.
      case 'response.output_item.done':
        if (event.item) streamed.push(event.item);
        break;
      case 'error':
      case 'response.failed':
        throw new Fault('refused', { body: event.response?.error ?? raw });
      case 'response.completed':
      case 'response.incomplete': {
        const { output, usage, incomplete_details: incomplete } = event.response ?? {};
        if (incomplete?.reason === 'content_filter') throw filtered();
        const items = output?.length ? output.filter((item) => item !== undefined) : streamed;
        yield {
          type: 'finish',
          reason: event.type === 'response.incomplete' ? 'length' : 'stop',
          toolCalls: toCalls(items),
          usage: usage && { inputTokens: usage.input_tokens, outputTokens: usage.output_tokens },
          replay: toReplay(items),
        };
        return;
      }
    }
  }
  throw new Fault('cut');
}

/** OpenAI's Responses API, with nothing stored on the server: reasoning travels back encrypted. */
export function stream(call: ModelCall): AsyncIterable<ModelEvent> {
  const { info, request, refused, thinking } = call;
  const reasons = info.thinking || thinking !== undefined;
  const events = streamEvents(call, (client, options) =>
    client.responses.create(
      {
        model: info.id,
        instructions: request.system || undefined,
        input: liftToolImages(request.messages).flatMap(toInput),
        // Strict mode, the default here, would make every optional argument required.
        tools: request.tools.length
          ? request.tools.map((tool) => ({ type: 'function', strict: false, ...tool }))
          : undefined,
        max_output_tokens: request.maxOutputTokens,
        stream: true,
        store: false,
        ...(reasons && {
          include: ['reasoning.encrypted_content'],
          reasoning: {
            effort: thinking === 'off' ? 'none' : thinking,
            summary: refused.has('summary') ? undefined : 'auto',
          },
        }),
      },
      options,
    ),
  );
  return readResponseStream(events);
}
