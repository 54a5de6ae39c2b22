import fc from 'fast-check';
import { expect, test } from 'vitest';
import { reduce } from '../../../chat/reducer.ts';
import { eventsOf } from '../exchanges.ts';
import { Dialogue } from './dialogue.ts';
import { parseEvent } from './events.ts';
import { Outbox } from './outbox.ts';

const TAB = { url: 'https://a.example/', title: 'A page' };

/** The transcript that these messages of the data channel lead to. `true` sends a sync at that point. */
async function transcriptOf(messages: (string | true)[]) {
  let state = { conversation: { title: '', messages: [] } };
  const host = {
    listTools: async () => null,
    runTool: async (_, { name }) => ({ name, result: { text: 'Done.' } }),
    async sync({ updates }) {
      for (const update of updates) state = eventsOf(update, state.conversation, TAB).reduce(reduce, state);
    },
  };
  const outbox = new Outbox(host, () => {});
  const dialogue = new Dialogue(host, outbox);
  dialogue.connect({ maxBytes: 262_144, send() {} }, { session: {}, model: 'gpt-realtime-2' }, []);
  for (const message of messages) {
    if (message === true) await outbox.flush();
    else if (parseEvent(message)) dialogue.receive(parseEvent(message));
  }
  dialogue.disconnect('stopped');
  await outbox.end();
  return state.conversation.messages.slice(2);
}

const words = fc
  .string({ unit: fc.constantFrom('a', ' ', '"', '\n', 'é', '潮', '🌊') })
  .map((text) => `A${text}.`);

/** Split by UTF-16 unit, so also inside a character. */
const inPieces = (text: string, size: number) => text.match(new RegExp(`.{1,${size}}`, 'gs'));

test('speech comes out whole and in order, however it is split and however late its transcript is', async () => {
  const turn = fc.record({
    heard: words,
    said: fc.array(words, { minLength: 1, maxLength: 2 }),
    size: fc.integer({ min: 1, max: 6 }),
    lateBy: fc.nat(40),
    /** Without the closing events, only the pieces make the text. */
    closed: fc.boolean(),
  });
  const noise = fc.oneof(
    fc.constant(true),
    fc.json({ maxDepth: 1 }),
    fc.constantFrom('{"type":"rate_limits.updated"}', '{"type":"response.done"}', '{"type":"resp', ''),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(turn, { maxLength: 4 }), fc.infiniteStream(noise), async (turns, noises) => {
      const timed = [];
      let now = 0;
      const send = (type, fields = {}, at = now++) =>
        timed.push({ at, data: JSON.stringify({ type, ...fields }) });
      for (const [n, { heard, said, size, lateBy, closed }] of turns.entries()) {
        const user = { item_id: `user${n}` };
        send('input_audio_buffer.speech_started', user);
        send('input_audio_buffer.committed', user);
        const transcribe = (end, fields) =>
          send(`conversation.item.input_audio_transcription.${end}`, { ...user, ...fields }, now + lateBy);
        for (const delta of inPieces(heard, size)) transcribe('delta', { delta });
        if (closed) transcribe('completed', { transcript: heard });
        send('response.created');
        for (const [place, transcript] of said.entries()) {
          const item_id = `answer${n}.${place}`;
          for (const delta of inPieces(transcript, size))
            send('response.output_audio_transcript.delta', { item_id, delta });
          if (closed) send('response.output_audio_transcript.done', { item_id, transcript });
        }
        send('response.done', { response: {} });
      }
      const messages = await transcriptOf(
        timed.toSorted((a, b) => a.at - b.at).flatMap(({ data }) => [data, noises.next().value]),
      );
      expect(
        messages.map(({ text, parts, status }) => text ?? [status, ...parts.map((part) => part.text)]),
      ).toEqual(turns.flatMap(({ heard, said }) => [heard, ['done', ...said]]));
    }),
    { seed: 8, numRuns: 80 },
  );
});

test('events in any order and with any fields leave pairs of messages, none of them still streaming', async () => {
  const sometimes = (valid) =>
    fc.oneof({ weight: 5, arbitrary: valid }, { weight: 1, arbitrary: fc.jsonValue({ maxDepth: 1 }) });
  const event = fc.record({
    type: fc.constantFrom(
      'input_audio_buffer.speech_started',
      'input_audio_buffer.committed',
      'conversation.item.input_audio_transcription.delta',
      'conversation.item.input_audio_transcription.completed',
      'conversation.item.input_audio_transcription.failed',
      'response.created',
      'response.output_text.delta',
      'response.output_audio_transcript.done',
      'response.done',
      'output_audio_buffer.cleared',
      'error',
    ),
    item_id: sometimes(fc.constantFrom('a', 'b', '__proto__')),
    delta: sometimes(words),
    transcript: sometimes(words),
    error: sometimes(fc.record({ code: fc.constantFrom('response_cancel_not_active', 'other') })),
    response: sometimes(
      fc.record({
        status: fc.constantFrom('completed', 'cancelled', 'failed', 'unheard_of'),
        output: sometimes(fc.array(fc.constant({ type: 'function_call', name: 'f' }), { maxLength: 2 })),
        usage: sometimes(fc.record({ input_tokens: fc.nat() })),
      }),
    ),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(event, { maxLength: 30, size: 'max' }), async (events) => {
      const messages = await transcriptOf(events.map((each) => JSON.stringify(each)));
      expect(messages.map(({ role }) => role).join('')).toMatch(/^(userassistant)*$/);
      for (const { parts = [], status, usage } of messages) {
        expect([...parts]).not.toContain(undefined);
        expect(status).not.toBe('streaming');
        expect(usage?.costUsd).not.toBeNaN();
      }
    }),
    { seed: 8, numRuns: 80 },
  );
});
