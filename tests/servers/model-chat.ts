import { fragments, isJsonObject, type Protocol, refuse, sse, TOOL_NAME } from './model-protocol.ts';

function checkHistory(messages) {
  let unanswered = new Set();
  for (const message of [...messages, { role: 'user', content: '' }]) {
    if (message.role === 'tool') {
      if (!unanswered.delete(message.tool_call_id))
        refuse("A 'tool' message must answer a preceding tool call.");
      if (typeof message.content !== 'string') refuse("A 'tool' message may hold only text.");
      continue;
    }
    if (unanswered.size) refuse(`These tool calls have no response: ${[...unanswered].join(', ')}`);
    if (message.tool_calls?.length === 0) refuse("Invalid 'tool_calls': empty array.");
    if (message.content == null && !message.tool_calls) refuse("Invalid 'content': expected a string.");
    unanswered = new Set(message.tool_calls?.map((call) => call.id));
    for (const { id, function: call } of message.tool_calls ?? []) {
      if (!id || id.length > 40) refuse('Invalid tool call id.');
      if (!TOOL_NAME.test(call.name)) refuse(`Invalid function name '${call.name}'.`);
      if (!isJsonObject(call.arguments)) refuse('Failed to parse tool call arguments as JSON.');
    }
  }
}

const chunk = (delta, finish_reason = null) =>
  sse({ object: 'chat.completion.chunk', choices: [{ index: 0, delta, finish_reason }] });

export const chatCompletions: Protocol = {
  check(body) {
    if (!body.messages?.length) refuse("'messages' must not be empty.");
    if (body.tools?.length === 0) refuse("Invalid 'tools': empty array.");
    if (body.tools && /^gpt-(5\.6|6)/.test(body.model) && body.reasoning_effort !== 'none')
      refuse(
        `Function tools with reasoning_effort are not supported for ${body.model} in /v1/chat/completions.`,
      );
    for (const tool of body.tools ?? []) {
      if (!TOOL_NAME.test(tool.function.name)) refuse(`Invalid function name '${tool.function.name}'.`);
    }
    checkHistory(body.messages);
  },
  overflow: (tokens, limit) => ({
    message: `request (${tokens} tokens) exceeds the available context size (${limit} tokens), try increasing it`,
    type: 'exceed_context_size_error',
    n_prompt_tokens: tokens,
    n_ctx: limit,
  }),
  start: () => [chunk({ role: 'assistant', content: null })],
  reasoning: (text) => fragments(text).map((piece) => chunk({ reasoning_content: piece })),
  text: (text) => fragments(text).map((piece) => chunk({ content: piece })),
  finish: ({ calls, length, usage }, body) => [
    ...calls.flatMap(({ id, name, arguments: written }, index) => [
      chunk({ tool_calls: [{ index, id, type: 'function', function: { name, arguments: '' } }] }),
      ...fragments(written).map((piece) =>
        chunk({ tool_calls: [{ index, function: { arguments: piece } }] }),
      ),
    ]),
    chunk({}, length ? 'length' : calls.length ? 'tool_calls' : 'stop'),
    body.stream_options?.include_usage
      ? sse({ choices: [], usage: { prompt_tokens: usage.input, completion_tokens: usage.output } })
      : '',
    'data: [DONE]\n\n',
  ],
};
