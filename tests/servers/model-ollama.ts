import { fragments, type Protocol, Refusal, refuse } from './model-protocol.ts';

const line = (message, rest = { done: false }) =>
  `${JSON.stringify({ message: { role: 'assistant', content: '', ...message }, ...rest })}\n`;

export const ollamaChat: Protocol = {
  contentType: 'application/x-ndjson',
  check(body, { origin }) {
    if (origin && !/^https?:\/\/(localhost|127\.0\.0\.1)(:|$)/.test(origin)) throw new Refusal(403);
    for (const message of body.messages) {
      if (message.images?.some((image) => image.startsWith('data:')))
        refuse('illegal base64 data at input byte 4');
      if (message.tool_calls?.some((call) => call.function.arguments?.constructor !== Object))
        refuse('cannot unmarshal arguments');
    }
  },
  overflow: () => 'the input length exceeds the context length',
  start: () => [],
  reasoning: (text) => fragments(text).map((thinking) => line({ thinking })),
  text: (text) => fragments(text).map((content) => line({ content })),
  finish: ({ calls, length, usage }) => [
    ...calls.map(({ id, name, arguments: written }, index) =>
      line({ tool_calls: [{ id, function: { index, name, arguments: JSON.parse(written) } }] }),
    ),
    line(
      {},
      {
        done: true,
        done_reason: length ? 'length' : 'stop',
        prompt_eval_count: usage.input,
        eval_count: usage.output,
      },
    ),
  ],
};
