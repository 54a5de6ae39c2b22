import { expect, test } from 'vitest';
import { ask, chunk, connect, rawStream, weatherTool } from '../../../tests/servers/model-client.ts';
import { wholeAnswer } from '../whole-answer.ts';

const streamOf = (deltas) => rawStream(...deltas.map((content) => chunk({ content })), chunk({}, 'stop'));
const CALL = '{"name": "get_weather", "arguments": {"city": "12"}}';

/** The answer in one piece and letter by letter, which must come to the same. */
async function read(content, tools = [weatherTool]) {
  const { server, model } = await connect();
  const results = [];
  for (const deltas of [[content], [...content]]) {
    server.reply(streamOf(deltas));
    const request = { system: '', messages: [{ role: 'user', text: 'Hi' }], tools };
    const { text, toolCalls } = await wholeAnswer(model.stream(request, new AbortController().signal));
    results.push({
      text: text.trim(),
      calls: toolCalls.map((call) => [call.name, JSON.parse(call.arguments)]),
    });
  }
  expect(results[1]).toEqual(results[0]);
  return results[0];
}

test.each([
  [`<tool_call>${CALL}</tool_call>`, ''],
  [`\n${CALL}\n`, ''],
  [`[${CALL}]`, ''],
  [`${CALL}\n</tool_call>`, ''],
  ['{"name": "get_weather", "parameters": {"city": "12"}}', ''],
  [`I will check \`now\`.\n<tool_call>\n${CALL}\n</tool_call>`, 'I will check `now`.'],
  ['<function=get_weather>{"city": "12"}</function>', ''],
  ['<tool_call>\n<function=get_weather>\n<parameter=city>\n12\n</parameter>\n</function>\n</tool_call>', ''],
  [`Hm.\n</think>\n\n${CALL}`, ''],
])('%j is a call', async (content, text) => {
  expect(await read(content)).toEqual({ text, calls: [['get_weather', { city: '12' }]] });
});

test('calls with no arguments, one after another, are all made', async () => {
  expect((await read('<function=get_weather></function>\n'.repeat(2))).calls).toEqual([
    ['get_weather', {}],
    ['get_weather', {}],
  ]);
});

test.each([
  `\`\`\`\n<tool_call>${CALL}</tool_call>\n\`\`\``,
  `\`\`\`json\n${CALL}\n\`\`\``,
  `<tool_call>${CALL}</tool_call> is how a model asks.`,
  `${CALL} is how a model asks.`,
  `It looks like this: ${CALL}`,
  '{"name": "Ada"}',
  '<tool_call>{"name": "get_wea',
  '[1] says that 1 < 2.',
  'The tag </think> ends it.',
  '```\nhm\n</think>\n```',
  '<b>Write\n<think>\nhm\n</think>',
])('%j stays text', async (content) => {
  expect(await read(content)).toEqual({ text: content, calls: [] });
});

test('with no tools on offer, a call is text', async () => {
  expect(await read(CALL, [])).toEqual({ text: CALL, calls: [] });
});

test('what stands before a lone closing tag was reasoning', async () => {
  expect((await read('hm</think>Hi')).text).toBe('Hi');
  const { server, model } = await connect();
  server.reply(streamOf(['hm</thi', 'nk>Hi']));
  expect((await ask(model)).events.map(({ type, text }) => text ?? type)).toEqual([
    'hm',
    'was_reasoning',
    'Hi',
    'finish',
  ]);
});
