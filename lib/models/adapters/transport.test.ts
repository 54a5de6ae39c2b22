import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { chatCompletions } from '../../../tests/servers/model-chat.ts';
import { ask, chunk } from '../../../tests/servers/model-client.ts';
import { messages } from '../../../tests/servers/model-messages.ts';
import { ollamaChat } from '../../../tests/servers/model-ollama.ts';
import { sse } from '../../../tests/servers/model-protocol.ts';
import { responses } from '../../../tests/servers/model-responses.ts';
import { fakeClock } from '../../../tests/support/clock.ts';
import { openModel } from '../connect/open-model.ts';

/** A model whose answer is this body. A socket would join and split the chunks as it pleased. */
function modelWith(
  provider: string,
  body: (signal: AbortSignal) => ReadableStream,
  type = 'text/event-stream',
) {
  return openModel(
    { provider, id: 'm', baseUrl: 'http://127.0.0.1:9/v1' },
    {
      catalog: async () => [{ id: 'm', name: 'm' }],
      fetch: async (_, { signal }) => new Response(body(signal), { headers: { 'content-type': type } }),
    },
  );
}

function inChunks(bytes: Uint8Array, sizes: number[]) {
  const chunks = [];
  for (let at = 0; at < bytes.length; at += chunks.at(-1).length) {
    chunks.push(bytes.slice(at, at + sizes[chunks.length % sizes.length]));
  }
  return ReadableStream.from(chunks);
}

const prose = fc.string({
  unit: fc.constantFrom(
    'a',
    ' ',
    '\n',
    '\r',
    '"',
    '\\',
    'data: ',
    '[DONE]',
    'é',
    '潮',
    '🌍',
    '\u2028',
    '\ufeff',
  ),
  maxLength: 20,
});
const answers = fc.record({
  reasoning: prose,
  text: prose,
  calls: fc
    .array(fc.tuple(fc.constantFrom('a', 'b'), prose), { maxLength: 3 })
    .map((calls) =>
      calls.map(([name, city], n) => ({ id: `call_${n}`, name, arguments: JSON.stringify({ city }) })),
    ),
  length: fc.boolean(),
});
const chunkSizes = fc.array(fc.oneof(fc.integer({ min: 1, max: 4 }), fc.integer({ min: 1, max: 300 })), {
  minLength: 1,
});

describe.each([
  ['Chat Completions', 'groq', chatCompletions],
  ['Responses', 'openai', responses],
  ['Messages', 'anthropic', messages],
  ['Ollama', 'ollama', ollamaChat],
])('%s', (_, provider, protocol) => {
  const lineEnds = fc.constantFrom('\n', '\r\n');
  const write = (answer, lineEnd = '\n') =>
    new TextEncoder().encode(
      [
        ...protocol.start(),
        ...protocol.reasoning(answer.reasoning),
        ...protocol.text(answer.text),
        ...protocol.finish(
          { ...answer, usage: { input: 7, output: 3 } },
          { stream_options: { include_usage: true } },
        ),
      ]
        .join('')
        .replaceAll('\n', lineEnd),
    );
  const read = async (bytes, sizes) =>
    ask(await modelWith(provider, () => inChunks(bytes, sizes), protocol.contentType));
  const whole = ({ reasoning, text, calls, length }) => ({
    reasoning,
    text,
    finish: { toolCalls: calls, reason: length ? 'length' : 'stop' },
  });

  test('any answer is read whole, wherever its bytes are split', async () => {
    const byteByByte = [{ reasoning: '潮', text: 'é🌍', calls: [], length: false }, '\r\n', [1]];
    await fc.assert(
      fc.asyncProperty(answers, lineEnds, chunkSizes, async (answer, lineEnd, sizes) => {
        const result = await read(write(answer, lineEnd), sizes);
        expect(result).toMatchObject(whole(answer));
        expect(result.finish.usage).toEqual({ inputTokens: 7, outputTokens: 3 });
      }),
      { seed: 5, numRuns: 30, examples: [byteByByte] },
    );
  });

  test('an answer that ends at any byte is either whole or reported as cut', async () => {
    await fc.assert(
      fc.asyncProperty(answers, fc.integer({ min: 0, max: 1000 }), async (answer, share) => {
        const bytes = write(answer);
        const result = await read(bytes.slice(0, (bytes.length * share) / 1000), [50]).catch(
          (error) => error,
        );
        expect(result).toMatchObject(result instanceof Error ? { code: 'model_cut_off' } : whole(answer));
      }),
      { seed: 5, numRuns: 30 },
    );
  });

  test('events of any shape end in an answer or a model’s error', async () => {
    const key = fc.constantFrom(
      ...'type choices delta message content tool_calls function index item response output usage done content_block'.split(
        ' ',
      ),
    );
    const leaf = fc.constantFrom(
      null,
      0,
      true,
      '',
      'stop',
      'response.completed',
      'function_call',
      'tool_use',
    );
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        leaf,
        fc.array(tie('value'), { maxLength: 2 }),
        fc.dictionary(key, tie('value'), { maxKeys: 4 }),
      ),
    }));
    const frame = protocol.contentType ? (event) => `${JSON.stringify(event)}\n` : (event) => sse(event);
    await fc.assert(
      fc.asyncProperty(fc.array(value, { maxLength: 5 }), async (events) => {
        const ending = await read(new TextEncoder().encode(events.map(frame).join('')), [1000]).then(
          ({ finish }) => finish.type,
          (error) => error.code,
        );
        expect(ending).toMatch(/^(finish|model_\w+)$/);
      }),
      { seed: 5, numRuns: 30 },
    );
  });
});

test.each([
  [[299_999, 119_999], 'Yes.Yes.'],
  [[300_000], 'model_stalled'],
  [[0, 120_000], 'model_stalled'],
])('silences of %j ms before each event end in %s', async (silences, ending) => {
  let server: ReadableStreamDefaultController;
  const body = (signal) =>
    new ReadableStream({
      start(stream) {
        server = stream;
        signal.addEventListener('abort', () => stream.error(signal.reason));
      },
    });
  const model = await modelWith('groq', body);
  const pass = fakeClock();
  let ended: string;
  const answer = ask(model).then(
    ({ text }) => text,
    ({ code }) => (ended = code),
  );
  for (const [n, ms] of silences.entries()) {
    await pass(0);
    await pass(ms);
    if (!ended) server.enqueue(new TextEncoder().encode(sse(chunk({ content: 'Yes.' }, n ? 'stop' : null))));
  }
  if (!ended) server.close();
  expect(await answer).toBe(ending);
});
