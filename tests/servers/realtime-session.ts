import type {
  RealtimeClientEvent,
  RealtimeResponse,
  RealtimeServerEvent,
  RealtimeSessionCreateRequest,
} from 'openai/resources/realtime/realtime';
import { checkEvent, refusal } from './realtime-rules.ts';

export interface VoiceReply {
  text?: string;
  calls?: { name: string; arguments?: object; id?: string }[];
  /** The response stops after the first word of `text` until this resolves. */
  hold?: Promise<void>;
}

type WithoutId<Event> = Event extends unknown ? Omit<Event, 'event_id'> : never;

const USAGE = {
  total_tokens: 1500,
  input_tokens: 1000,
  output_tokens: 500,
  input_token_details: {
    text_tokens: 800,
    audio_tokens: 200,
    cached_tokens: 500,
    cached_tokens_details: { text_tokens: 500 },
  },
  output_token_details: { text_tokens: 100, audio_tokens: 400 },
};

let lastId = 0;
const nextId = (kind: string) => `${kind}_${++lastId}`;

/** The events of one Realtime session, over any transport. Responses take the next of `replies`. */
export function realtimeSession(
  config: RealtimeSessionCreateRequest,
  replies: VoiceReply[],
  write: (data: string) => void,
  /** Models for transcription that the account cannot use. */
  withheld: string[] = [],
) {
  const received: RealtimeClientEvent[] = [];
  const refused: string[] = [];
  const callIds = new Set<string>();
  let active: RealtimeResponse | undefined;

  const send = (event: WithoutId<RealtimeServerEvent>) =>
    write(JSON.stringify({ event_id: nextId('event'), ...event }));

  function finish(status: RealtimeResponse['status']) {
    const response = { ...active, status, usage: USAGE };
    active = undefined;
    send({ type: 'response.done', response });
    const response_id = response.id;
    send({
      type: status === 'completed' ? 'output_audio_buffer.stopped' : 'output_audio_buffer.cleared',
      response_id,
    });
  }

  async function respond(
    { text = '', calls = [], hold }: VoiceReply = replies.shift() ?? { text: 'This is the peer.' },
  ) {
    const response: RealtimeResponse = { id: nextId('resp'), status: 'in_progress', output: [] };
    active = response;
    send({ type: 'response.created', response });
    const place = { response_id: response.id, item_id: nextId('item'), output_index: 0, content_index: 0 };
    for (const { name, arguments: args = {}, id = nextId('call') } of calls) {
      const call = { call_id: id, name, arguments: JSON.stringify(args) };
      callIds.add(id);
      response.output.push({ type: 'function_call', status: 'completed', ...call });
      send({ type: 'response.function_call_arguments.done', ...place, ...call });
    }
    if (text) send({ type: 'output_audio_buffer.started', response_id: response.id });
    for (const delta of text.match(/\s*\S+/g) ?? []) {
      send({ type: 'response.output_audio_transcript.delta', ...place, delta });
      await hold;
      if (active !== response) return;
    }
    if (text) send({ type: 'response.output_audio_transcript.done', ...place, transcript: text });
    finish('completed');
  }

  function checkTranscriber({ session }) {
    const model = session?.audio?.input?.transcription?.model;
    if (withheld.includes(model))
      return refusal('model_not_found', `Project does not have access to model \`${model}\`.`);
  }

  const items = () =>
    received.flatMap((event) => (event.type === 'conversation.item.create' ? event.item : []));
  const content = () => items().flatMap((item) => item.content ?? []);

  return {
    config,
    received,
    /** The codes of the errors that the client's events earned. */
    refused,
    send,
    outputs: () => items().flatMap((item) => item.output ?? []),
    texts: () => content().flatMap((part) => part.text ?? []),
    images: () => content().flatMap((part) => part.image_url ?? []),
    requests: () => received.filter(({ type }) => type === 'response.create'),

    receive(data: string) {
      const event: RealtimeClientEvent = JSON.parse(data);
      received.push(event);
      const error =
        checkEvent(event, { responding: Boolean(active), callIds, model: config.model }) ??
        checkTranscriber(event);
      if (error) {
        refused.push(error.code);
        send({ type: 'error', error: { ...error, event_id: event.event_id } });
      } else if (event.type === 'session.update') {
        const { audio } = event.session;
        const merged = {
          audio: { ...config.audio, ...audio, input: { ...config.audio?.input, ...audio?.input } },
        };
        send({ type: 'session.updated', session: Object.assign(config, event.session, merged) });
      } else if (event.type === 'conversation.item.create') {
        send({ type: 'conversation.item.added', item: { id: nextId('item'), ...event.item, content: [] } });
      } else if (event.type === 'response.create') void respond();
      else if (event.type === 'response.cancel') finish('cancelled');
    },

    /** The user speaks, which interrupts, and is answered. Returns the function that delivers the transcript. */
    hearUntranscribed() {
      const item_id = nextId('item');
      send({ type: 'input_audio_buffer.speech_started', item_id, audio_start_ms: 0 });
      if (active && config.audio.input.turn_detection.interrupt_response) finish('cancelled');
      send({ type: 'input_audio_buffer.speech_stopped', item_id, audio_end_ms: 1000 });
      send({ type: 'input_audio_buffer.committed', item_id });
      send({
        type: 'conversation.item.added',
        item: { id: item_id, type: 'message', role: 'user', content: [{ type: 'input_audio' }] },
      });
      void respond();
      return (transcript: string) => {
        if (!config.audio.input.transcription) return;
        const place = { item_id, content_index: 0 };
        send({
          type: 'conversation.item.input_audio_transcription.delta',
          ...place,
          delta: transcript.slice(0, 3),
        });
        send({
          type: 'conversation.item.input_audio_transcription.completed',
          ...place,
          transcript,
          usage: { type: 'duration', seconds: 1 },
        });
      };
    },

    hear(transcript: string) {
      this.hearUntranscribed()(transcript);
    },
  };
}
