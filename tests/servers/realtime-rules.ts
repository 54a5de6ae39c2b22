import type {
  RealtimeClientEvent,
  RealtimeError,
  RealtimeSessionCreateRequest,
} from 'openai/resources/realtime/realtime';

// What the Realtime API refuses, by its SDK's types and its documentation.

const VOICES = ['alloy', 'ash', 'ballad', 'coral', 'echo', 'sage', 'shimmer', 'verse', 'marin', 'cedar'];
const SESSION_FIELDS: (keyof RealtimeSessionCreateRequest)[] = [
  'type',
  'audio',
  'include',
  'instructions',
  'max_output_tokens',
  'model',
  'output_modalities',
  'parallel_tool_calls',
  'prompt',
  'reasoning',
  'tool_choice',
  'tools',
  'tracing',
  'truncation',
];
const VAD_FIELDS = {
  server_vad: ['threshold', 'prefix_padding_ms', 'silence_duration_ms', 'idle_timeout_ms'],
  semantic_vad: ['eagerness'],
};
const CONTENT = {
  user: ['input_text', 'input_image', 'input_audio'],
  assistant: ['output_text'],
  system: ['input_text'],
};

export const refusal = (code: string, message: string): RealtimeError => ({
  type: 'invalid_request_error',
  code,
  message,
});

function unknownIn(value: object, known: string[]) {
  const name = Object.keys(value).find((key) => !known.includes(key));
  return name ? refusal('unknown_parameter', `Unknown parameter: '${name}'.`) : undefined;
}

export function checkSession(session: RealtimeSessionCreateRequest): RealtimeError | undefined {
  if (session?.type !== 'realtime') return refusal('missing_required_parameter', "Missing 'session.type'.");
  const { input, output } = session.audio ?? {};
  const vad = input?.turn_detection;
  if (session.output_modalities?.length > 1) return refusal('invalid_value', 'Give one output modality.');
  if (output?.voice && !VOICES.includes(output.voice))
    return refusal('invalid_value', `Invalid voice: '${output.voice}'.`);
  if (vad && /^gpt-(live-transcribe|realtime-whisper)/.test(input.transcription?.model)) {
    return refusal('invalid_value', 'This transcription model does not support turn detection.');
  }
  const tool = session.tools?.find(({ type, name }) => type !== 'function' || !/^[\w-]{1,64}$/.test(name));
  if (tool) return refusal('invalid_value', `Invalid tool name: '${tool.name}'.`);
  return (
    unknownIn(session, SESSION_FIELDS) ??
    (vad
      ? unknownIn(vad, ['type', 'create_response', 'interrupt_response', ...VAD_FIELDS[vad.type]])
      : undefined)
  );
}

function checkItem(item, callIds: Set<string>) {
  if (item.type === 'function_call_output') {
    if (typeof item.output !== 'string') return refusal('invalid_type', "'item.output' must be a string.");
    return callIds.has(item.call_id) ? undefined : refusal('invalid_tool_call_id', 'Tool call ID not found.');
  }
  const wrong = item.content.find(
    ({ type, image_url: url }) =>
      !CONTENT[item.role].includes(type) ||
      (type === 'input_image' && !/^data:image\/(png|jpeg);base64,/.test(url)),
  );
  return wrong && refusal('invalid_value', `Invalid content: '${wrong.type}'.`);
}

export function checkEvent(
  event: RealtimeClientEvent,
  state: { responding: boolean; callIds: Set<string>; model: string },
): RealtimeError | undefined {
  switch (event.type) {
    case 'session.update':
      return event.session.model && event.session.model !== state.model
        ? refusal('invalid_value', 'The model cannot be changed.')
        : checkSession(event.session);
    case 'conversation.item.create':
      return checkItem(event.item, state.callIds);
    case 'response.create':
      return state.responding
        ? refusal('conversation_already_has_active_response', 'Conversation already has an active response.')
        : undefined;
    case 'response.cancel':
      return state.responding ? undefined : refusal('response_cancel_not_active', 'No active response.');
    case 'output_audio_buffer.clear':
      return undefined;
    default:
      return refusal('invalid_value', `Unexpected event: '${event.type}'.`);
  }
}
