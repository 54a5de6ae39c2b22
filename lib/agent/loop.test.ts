import { expect, test } from 'vitest';
import { startHost } from '../../tests/support/test-host.ts';
import { anyObject } from '../tools/arguments.ts';

const call = (name, args = {}) => ({ toolCalls: [{ name, arguments: args }] });

async function withTool(run) {
  const tool = {
    name: 'test.count',
    description: 'Counts.',
    args: anyObject,
    plan: async () => ({ run }),
  };
  const { model, openView } = await startHost({ tools: [tool] });
  return { model, view: await openView() };
}

test('a dotted tool is offered without its dot, and keeps it in the transcript', async () => {
  const { model, view } = await withTool(async () => ({ content: 'one' }));
  model.reply(call('test_count'), 'Done.');
  await view.ask('Count');
  expect(model.requests[0].tools.map((tool) => tool.function.name)).toContain('test_count');
  expect(view.state().conversation.messages[1]).toMatchObject({
    status: 'done',
    parts: [{ name: 'test.count', result: { text: 'one' } }, { text: 'Done.' }],
  });
});

test.each([
  ['an unknown tool', call('missing'), 'no tool named missing'],
  ['broken arguments', call('read_active_tab', '{"query":'), 'not valid JSON'],
  ['wrong arguments', call('read_active_tab', { query: 5 }), 'query: expected string'],
  ['a tool that throws', call('test_count'), 'It broke.'],
])('%s becomes a result that the model can read', async (_, reply, cause) => {
  const { model, view } = await withTool(() => Promise.reject(new Error('It broke.')));
  model.reply(reply, 'Sorry.');
  await view.ask('Go');
  expect(model.requests[1].messages.at(-1)).toMatchObject({
    role: 'tool',
    content: expect.stringContaining(cause),
  });
  expect(view.texts()).toEqual(['Go', 'Sorry.']);
});

test('a call written as text runs, and text before a lone closing tag moves to the reasoning', async () => {
  const { model, view } = await withTool(async () => ({ content: 'one' }));
  model.reply('<tool_call>{"name": "test_count", "arguments": {}}</tool_call>', 'hm</think>Hi');
  await view.ask('Count');
  expect(view.state().conversation.messages[1].parts).toMatchObject([
    { name: 'test.count', result: { text: 'one' } },
    { type: 'reasoning', text: 'hm' },
    { type: 'text', text: 'Hi' },
  ]);
});

test('Retry after a failure does not run the tool again', async () => {
  let runs = 0;
  const { model, view } = await withTool(async () => ({ content: `run ${++runs}` }));
  model.reply(call('test_count'), { text: 'Half', cut: true }, 'Whole.');
  await view.ask('Count');
  await view.request('chat.retry');
  await view.idle();
  expect(runs).toBe(1);
  expect(model.requests[2].messages).toEqual(model.requests[1].messages);
  expect(view.texts()).toEqual(['Count', 'Whole.']);
});

test('Stop ends a tool that ignores it, and the next request says that the call was interrupted', async () => {
  let started = false;
  const { model, view } = await withTool(() => {
    started = true;
    return new Promise(() => {});
  });
  model.reply(call('test_count'), 'Next.');
  await view.request('chat.send', { text: 'Count' });
  await expect.poll(() => started).toBe(true);
  await view.request('chat.stop');
  await view.idle();
  expect(view.state().conversation.messages[1].status).toBe('stopped');
  await view.ask('And?');
  expect(model.requests[1].messages.find(({ role }) => role === 'tool').content).toContain('interrupted');
});

test.each([
  [{ text: 'Long', length: true }, 'answer_too_long'],
  [{ text: '' }, 'answer_empty'],
])('the reply %j is not passed off as a finished answer', async (reply, code) => {
  const { model, view } = await withTool();
  model.reply(reply);
  await view.ask('Go');
  expect(view.state().conversation.messages[1]).toMatchObject({ status: 'failed', failure: { code } });
});

test('a whole answer that comes with the last call needs no more words', async () => {
  const { model, view } = await withTool(async () => ({ content: 'Noted.' }));
  model.reply({ text: 'The ferry leaves at nine. '.repeat(10), ...call('test_count') }, { text: '' });
  await view.ask('When?');
  expect(view.state().conversation.messages[1].status).toBe('done');
});

test('words before a call do not pass for the answer, and Retry gets one without making the call again', async () => {
  let runs = 0;
  const { model, view } = await withTool(async () => ({ content: `run ${++runs}` }));
  model.reply({ text: 'Let me count. ', ...call('test_count') }, { text: '' }, 'One.');
  await view.ask('Count');
  expect(view.state().conversation.messages[1]).toMatchObject({
    status: 'failed',
    failure: { code: 'answer_empty', message: expect.stringContaining('steps stand') },
  });
  await view.request('chat.retry');
  await view.idle();
  expect([runs, view.texts()]).toEqual([1, ['Count', 'Let me count. One.']]);
});
