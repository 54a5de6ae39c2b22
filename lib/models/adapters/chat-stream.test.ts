import fc from 'fast-check';
import { expect, test } from 'vitest';
import {
  afterCalls,
  ask,
  chunk,
  collect,
  connect,
  rawStream,
  weatherTool,
} from '../../../tests/servers/model-client.ts';
import { Fault } from '../fault.ts';
import { readChatStream } from './chat-stream.ts';

async function* feed(chunks) {
  yield* chunks;
}
const read = (...chunks) => collect(readChatStream(feed([...chunks, chunk({}, 'stop')])));
const calls = async (...deltas) =>
  (await read(...deltas.map((delta) => chunk({ tool_calls: [delta] })))).finish.toolCalls;
const tools = [weatherTool];

test.each([
  { reasoning_content: 'Hm.' },
  { reasoning: 'Hm.' },
  { reasoning: 'Hm.', reasoning_content: 'Hm.' },
  { reasoning: 'Hm.', reasoning_details: [{ type: 'reasoning.text', text: 'Hm.' }] },
  { reasoning_details: [{ type: 'reasoning.summary', summary: 'Hm.' }] },
  { content: '\n<think>Hm.</think>\n\n' },
  { content: '<thought>Hm.</thought>' },
])('reasoning in %j is shown once', async (delta) => {
  expect(await read(chunk(delta), chunk({ content: 'Yes.', reasoning: null }))).toMatchObject({
    reasoning: 'Hm.',
    text: 'Yes.',
  });
});

test.each(['Use a <think> tag, then </think>.', '<thin', '<table>'])('%s is text', async (content) => {
  expect(await read(...[...content].map((letter) => chunk({ content: letter })))).toMatchObject({
    reasoning: '',
    text: content,
  });
});

test('a call with no arguments gets an empty object, and arguments sent as an object become text', async () => {
  expect(
    await calls({ function: { name: 'a' } }, { function: { name: 'b', arguments: { n: 1 } } }),
  ).toMatchObject([
    { name: 'a', arguments: '{}' },
    { name: 'b', arguments: '{"n":1}' },
  ]);
});

test('calls whose fragments interleave are kept apart', async () => {
  const part = (index, written, name) => ({ index, function: { name, arguments: written } });
  expect(
    await calls(part(0, '{"a"', 'a'), part(1, '{"b"', 'b'), part(0, ':1}'), part(1, ':2}')),
  ).toMatchObject([
    { name: 'a', arguments: '{"a":1}' },
    { name: 'b', arguments: '{"b":2}' },
  ]);
});

test('arguments that are cut off come as written', async () => {
  const { server, model } = await connect();
  server.reply({ toolCalls: [{ name: 'get_weather', arguments: '{"city": "Par' }], length: true });
  const step = await ask(model, { tools });
  expect(step.finish).toMatchObject({ reason: 'length', toolCalls: [{ arguments: '{"city": "Par' }] });
  await ask(model, { tools, messages: afterCalls(step) });
  expect(server.requests[1].messages[2].tool_calls[0].function.arguments).toBe('{}');
});

test.each([
  { choices: [], usage: { prompt_tokens: 7, completion_tokens: 3 } },
  { choices: [], x_groq: { usage: { prompt_tokens: 7, completion_tokens: 3 } } },
])('usage is read from %j', async (last) => {
  const { finish } = await collect(readChatStream(feed([chunk({}, 'stop'), last])));
  expect(finish.usage).toEqual({ inputTokens: 7, outputTokens: 3 });
});

test('a connection that breaks after the finish loses nothing', async () => {
  async function* broken() {
    yield chunk({ content: 'Whole.' }, 'stop');
    throw new Fault('cut');
  }
  expect(await collect(readChatStream(broken()))).toMatchObject({
    text: 'Whole.',
    finish: { reason: 'stop' },
  });
});

test("Gemini's signatures go back, and other models' calls get the stand-in", async () => {
  const { server, model } = await connect({ provider: 'gemini' });
  const extra_content = { google: { thought_signature: 'sig' } };
  const call = { id: '', function: { name: 'get_weather', arguments: '{"city":"Oslo"}' } };
  server.reply(rawStream(chunk({ tool_calls: [{ ...call, extra_content }, call] }, 'stop')));
  const step = await ask(model, { tools });
  await ask(model, { tools, messages: afterCalls(step) });
  await ask(model, {
    tools,
    messages: afterCalls({ ...step, finish: { ...step.finish, replay: undefined } }),
  });
  expect(
    server.requests.slice(1).map((body) => body.messages[2].tool_calls.map((sent) => sent.extra_content)),
  ).toEqual([
    [extra_content, undefined],
    [{ google: { thought_signature: 'skip_thought_signature_validator' } }, undefined],
  ]);
});

test("OpenRouter's comments are skipped and its reasoning details go back whole", async () => {
  const { server, model } = await connect({ provider: 'openrouter' });
  const detail = (fields) => chunk({ reasoning_details: [{ type: 'reasoning.text', index: 0, ...fields }] });
  const sealed = { type: 'reasoning.encrypted', index: 1, data: 'xyz' };
  server.reply(
    rawStream(
      ': OPENROUTER PROCESSING\n\n',
      detail({ text: 'Let me ' }),
      detail({ text: 'look.' }),
      detail({ signature: 'sig' }),
      chunk(
        {
          reasoning_details: [sealed],
          tool_calls: [{ index: 0, id: 'a', function: { name: 'get_weather' } }],
        },
        'tool_calls',
      ),
    ),
  );
  await ask(model, { tools, messages: afterCalls(await ask(model, { tools })) });
  expect(server.requests[1].messages[2].reasoning_details).toEqual([
    { type: 'reasoning.text', index: 0, text: 'Let me look.', signature: 'sig' },
    sealed,
  ]);
});

test('reasoning that came as `reasoning` is not sent back, since Groq and Cerebras refuse it', async () => {
  const { server, model } = await connect({ provider: 'groq' });
  server.reply(
    rawStream(
      chunk({ reasoning: 'Hm.', tool_calls: [{ id: 'a', function: { name: 'get_weather' } }] }, 'tool_calls'),
    ),
  );
  await ask(model, { tools, messages: afterCalls(await ask(model, { tools })) });
  expect(JSON.stringify(server.requests[1])).not.toContain('reasoning');
});

test.each([
  [
    'an answer in one piece',
    JSON.stringify({ choices: [{ message: { content: 'Yes.' }, finish_reason: 'stop' }] }),
  ],
  ['a stream labelled as JSON', rawStream(chunk({ content: 'Yes.' }, 'stop')).raw],
])('%s is read', async (_, raw) => {
  const { server, model } = await connect();
  server.reply({ raw, headers: { 'content-type': 'application/json' } });
  expect((await ask(model)).text).toBe('Yes.');
});

test('any answer survives any splitting, in any server’s style', async () => {
  const prose = fc.string({
    unit: fc.constantFrom('a', ' ', '\n', '<', '>', '/', 'think', '</thin', 'é', '🌍'),
  });
  const answer = fc.record({
    reasoning: prose.filter((text) => !text.includes('</think>')),
    text: prose.map((text) => `A${text}`),
    calls: fc.array(
      fc.record({
        name: fc.constantFrom('a', 'b'),
        arguments: fc
          .dictionary(fc.string(), fc.jsonValue({ maxDepth: 1 }), { maxKeys: 3 })
          .map((value) => JSON.stringify(value)),
      }),
      { maxLength: 4 },
    ),
  });
  const style = fc.record({
    reasoning: fc.constantFrom('reasoning', 'reasoning_content', 'tags'),
    index: fc.constantFrom('counted', 'absent', 'zero'),
    id: fc.constantFrom('first', 'always', 'absent', 'shared'),
    repeatsName: fc.boolean(),
    sizes: fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 1 }),
  });
  await fc.assert(
    fc.asyncProperty(answer, style, async (sent, how) => {
      let turn = 0;
      const split = (text) => {
        const size = how.sizes[turn++ % how.sizes.length];
        return text ? [text.slice(0, size), ...split(text.slice(size))] : [];
      };
      const inField = (field, text) => split(text).map((piece) => chunk({ [field]: piece }));
      const words =
        how.reasoning === 'tags'
          ? inField('content', `<think>${sent.reasoning}</think>\n\n${sent.text}`)
          : [...inField(how.reasoning, sent.reasoning), ...inField('content', sent.text)];
      const deltas = sent.calls.flatMap((call, n) =>
        split(call.arguments).map((piece, at) => ({
          index: { counted: n, zero: 0 }[how.index],
          id: { first: at ? null : `id${n}`, always: `id${n}`, shared: 'id' }[how.id],
          function: { name: at && !how.repeatsName ? undefined : call.name, arguments: piece },
        })),
      );
      const { reasoning, text, finish } = await read(
        ...words,
        ...deltas.map((delta) => chunk({ tool_calls: [delta] })),
      );
      expect({ reasoning, text, calls: finish.toolCalls.map(({ id, ...call }) => call) }).toEqual(sent);
      expect(new Set(finish.toolCalls.map(({ id }) => id).filter(Boolean)).size).toBe(sent.calls.length);
    }),
    { seed: 5, numRuns: 500 },
  );
});
