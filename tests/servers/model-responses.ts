import { fragments, isJsonObject, type Protocol, refuse, sse, TOOL_NAME } from './model-protocol.ts';

const event = (type, fields = {}) => sse({ type, ...fields }, type);

export const responses: Protocol = {
  check(body) {
    if (body.messages || body.max_tokens) refuse('Unsupported parameter.');
    if (body.max_output_tokens < 16) refuse("Invalid 'max_output_tokens': below the minimum of 16.");
    for (const tool of body.tools ?? []) {
      if (!TOOL_NAME.test(tool.name ?? '')) refuse(`Invalid tool name '${tool.name}'.`);
    }
    const ids = (type) => body.input.filter((item) => item.type === type).map((item) => item.call_id);
    if (ids('function_call').join() !== ids('function_call_output').join())
      refuse('No tool output found for function call.');
    for (const item of body.input) {
      if (item.type === 'function_call' && !isJsonObject(item.arguments)) refuse('Invalid arguments.');
      if (item.phase && item.role !== 'assistant') refuse("Unknown parameter: 'input.phase'.");
      if (item.type === 'reasoning' && item.encrypted_content !== 'sealed')
        refuse('The encrypted content could not be verified.');
    }
  },
  overflow: () => ({
    message: 'Your input exceeds the context window of this model.',
    code: 'context_length_exceeded',
  }),
  start: () => [event('response.created', { response: { status: 'in_progress', error: null, output: [] } })],
  reasoning: (text) =>
    fragments(text).map((delta) => event('response.reasoning_summary_text.delta', { delta })),
  text: (text) => fragments(text).map((delta) => event('response.output_text.delta', { delta })),
  finish({ calls, text, length, usage, reasoning }, body) {
    const encrypted_content = body.include?.includes('reasoning.encrypted_content') ? 'sealed' : null;
    const output = [
      ...(reasoning
        ? [
            {
              type: 'reasoning',
              id: 'rs_1',
              summary: [{ type: 'summary_text', text: reasoning }],
              encrypted_content,
            },
          ]
        : []),
      {
        type: 'message',
        id: 'msg_1',
        role: 'assistant',
        content: [{ type: 'output_text', text }],
        ...(/^gpt-6/.test(body.model) && { phase: calls.length ? 'commentary' : 'final_answer' }),
      },
      ...calls.map(({ id, ...call }) => ({ type: 'function_call', id: `fc_${id}`, call_id: id, ...call })),
    ];
    const response = {
      output,
      incomplete_details: length ? { reason: 'max_output_tokens' } : null,
      usage: { input_tokens: usage.input, output_tokens: usage.output },
    };
    return [
      ...output.map((item) => event('response.output_item.done', { item })),
      event(length ? 'response.incomplete' : 'response.completed', { response }),
    ];
  },
};
