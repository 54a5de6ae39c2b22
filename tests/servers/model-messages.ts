import { fragments, type Protocol, refuse, sse, TOOL_NAME } from './model-protocol.ts';

const event = (type, fields = {}) => sse({ type, ...fields }, type);
const open = (index, content_block) => event('content_block_start', { index, content_block });
const delta = (index, fields) => event('content_block_delta', { index, delta: fields });
const sign = (thinking) => `signed:${thinking.length}`;

function checkTurns(messages) {
  const seen = new Set();
  let awaited = [];
  for (const { role, content } of [...messages, { role: 'user', content: [{}] }]) {
    if (role !== 'user' && role !== 'assistant') refuse(`Unexpected role "${role}".`);
    if (!content.length) refuse('All messages must have non-empty content.');
    const results = content.filter((block) => block.type === 'tool_result');
    if (results.map((block) => block.tool_use_id).join() !== awaited.join()) {
      refuse('tool_use ids were found without tool_result blocks immediately after.');
    }
    awaited = content.filter((block) => block.type === 'tool_use').map((block) => block.id);
    for (const block of content) {
      if (block.type === 'text' && !block.text.trim())
        refuse('Text content blocks must contain non-whitespace text.');
      if (block.type === 'thinking' && block.signature !== sign(block.thinking))
        refuse('Invalid `signature` in `thinking` block.');
      if (block.type !== 'tool_use') continue;
      if (!/^[\w-]+$/.test(block.id) || seen.has(block.id))
        refuse('tool_use ids must be unique and match the pattern.');
      if (block.input?.constructor !== Object) refuse('tool_use.input: Input should be a valid dictionary.');
      seen.add(block.id);
    }
  }
}

export const messages: Protocol = {
  check(body, headers) {
    if (!headers['anthropic-version']) refuse('anthropic-version: header is required.');
    if (headers.origin && !headers['anthropic-dangerous-direct-browser-access'])
      refuse('CORS requests must opt in.', 401);
    if (!body.max_tokens) refuse('max_tokens: Field required.');
    if (body.thinking?.budget_tokens >= body.max_tokens)
      refuse('`max_tokens` must be greater than `thinking.budget_tokens`.');
    if (
      /^claude-(opus|sonnet)-5-[5-9]/.test(body.model) &&
      body.thinking &&
      body.thinking.type !== 'adaptive'
    )
      refuse(
        `"thinking.type.${body.thinking.type}" is not supported for this model. Use "thinking.type.adaptive".`,
      );
    for (const tool of body.tools ?? []) {
      if (!TOOL_NAME.test(tool.name) || !tool.input_schema) refuse(`Invalid tool '${tool.name}'.`);
    }
    checkTurns(body.messages);
  },
  overflow: (tokens, limit) => ({
    type: 'invalid_request_error',
    message: `prompt is too long: ${tokens} tokens > ${limit} maximum`,
  }),
  start: () => [
    event('message_start', { message: { usage: { input_tokens: 1, output_tokens: 1 } } }),
    event('ping'),
  ],
  reasoning: (text) => [
    open(0, { type: 'thinking', thinking: '' }),
    ...fragments(text).map((thinking) => delta(0, { type: 'thinking_delta', thinking })),
    delta(0, { type: 'signature_delta', signature: sign(text) }),
    event('content_block_stop', { index: 0 }),
  ],
  text: (text) => [
    open(1, { type: 'text', text: '' }),
    ...fragments(text).map((piece) => delta(1, { type: 'text_delta', text: piece })),
  ],
  finish: ({ calls, length, usage }) => [
    ...calls.flatMap(({ id, name, arguments: written }, position) => [
      open(2 + position, { type: 'tool_use', id, name, input: {} }),
      ...fragments(written).map((partial_json) =>
        delta(2 + position, { type: 'input_json_delta', partial_json }),
      ),
      event('content_block_stop', { index: 2 + position }),
    ]),
    event('message_delta', {
      delta: { stop_reason: length ? 'max_tokens' : calls.length ? 'tool_use' : 'end_turn' },
      usage: { input_tokens: 1, cache_read_input_tokens: usage.input - 1, output_tokens: usage.output },
    }),
    event('message_stop'),
  ],
};
