import type { RealtimeServerEvent } from 'openai/resources/realtime/realtime';
import * as z from 'zod/mini';
import { parseJson } from '../../../base/json.ts';

const count = z._default(z.number(), 0);
const byKind = { text_tokens: count, audio_tokens: count, image_tokens: count };
const kindsSchema = z.prefault(z.object(byKind), {});

const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  input_token_details: z.prefault(z.object({ ...byKind, cached_tokens_details: kindsSchema }), {}),
  output_token_details: kindsSchema,
});

const errorSchema = z.object({
  code: z.nullish(z.string()),
  message: z._default(z.string(), 'The service gave no reason.'),
  event_id: z.nullish(z.string()),
});

const responseSchema = z.object({
  status: z._default(z.string(), 'completed'),
  status_details: z.nullish(z.object({ reason: z.nullish(z.string()), error: z.nullish(errorSchema) })),
  output: z._default(
    z.array(
      z.object({
        type: z.string(),
        call_id: z._default(z.string(), ''),
        name: z._default(z.string(), ''),
        arguments: z._default(z.string(), ''),
      }),
    ),
    [],
  ),
  usage: z.nullish(usageSchema),
});

/** Only names that the SDK knows compile. */
function event<const Type extends RealtimeServerEvent['type'], Shape extends z.core.$ZodLooseShape>(
  types: Type[],
  shape: Shape,
): z.ZodMiniObject<{ type: z.ZodMiniLiteral<Type> } & Shape> {
  return z.object({ type: z.literal(types), ...shape });
}

const item_id = z.string();

const eventSchema = z.union([
  event(['input_audio_buffer.speech_started', 'input_audio_buffer.committed'], { item_id }),
  event(['conversation.item.input_audio_transcription.delta'], { item_id, delta: z.string() }),
  event(['conversation.item.input_audio_transcription.completed'], { item_id, transcript: z.string() }),
  event(['conversation.item.input_audio_transcription.failed'], { item_id, error: errorSchema }),
  event(['response.output_audio_transcript.delta', 'response.output_text.delta'], {
    item_id,
    delta: z.string(),
  }),
  event(['response.output_audio_transcript.done'], { item_id, transcript: z.string() }),
  event(['conversation.item.added'], {
    item: z.object({ id: z.string(), content: z.tuple([z.object({ type: z.literal('input_audio') })]) }),
  }),
  event(['response.done'], { response: responseSchema }),
  event(['error'], { error: errorSchema }),
  event(
    [
      'response.created',
      'input_audio_buffer.speech_stopped',
      'output_audio_buffer.started',
      'output_audio_buffer.stopped',
      'output_audio_buffer.cleared',
    ],
    {},
  ),
]);

export type ServerEvent = z.infer<typeof eventSchema>;
export type ServerError = z.infer<typeof errorSchema>;
export type FinishedResponse = z.infer<typeof responseSchema>;
export type Usage = z.infer<typeof usageSchema>;

/** The event in a message, if it is well formed and one that a call acts on. */
export function parseEvent(data: unknown): ServerEvent | undefined {
  return eventSchema.safeParse(parseJson(String(data))).data;
}
