import type { ModelEvent, ToolSpec } from '../model.ts';

const OPENERS = ['<tool_call>', '<function='];
const BARE_JSON = /^\s*\[?\s*(?:\{|$)/;

/** Where a call may begin in `text`, whose first `from` characters are shown already. */
function callStart(text: string, from: number): number {
  if (!text.slice(0, from).trim() && BARE_JSON.test(text)) return from;
  for (let at = text.indexOf('<', from); at >= 0; at = text.indexOf('<', at + 1)) {
    const opens = OPENERS.some((tag) => tag.startsWith(text.slice(at, at + tag.length)));
    // After an odd number of code marks, it is an example.
    if (opens && !((text.slice(0, at).match(/`+|~{3,}/g)?.length ?? 0) % 2)) return at;
  }
  return text.length;
}

/** Small models write a call as text when their server does not parse it. One that ends the answer is made. */
export async function* withCallsInText(
  events: AsyncIterable<ModelEvent>,
  tools: ToolSpec[],
): AsyncGenerator<ModelEvent> {
  let text = '';
  let shown = 0;
  function* show(end: number): Generator<ModelEvent> {
    if (end > shown) yield { type: 'text', text: text.slice(shown, end) };
    shown = end;
  }

  try {
    for await (const event of events) {
      if (event.type === 'text') {
        text += event.text;
        yield* show(tools.length ? callStart(text, shown) : text.length);
        continue;
      }
      if (event.type === 'finish' && shown < text.length) {
        const written = (await import('./written-calls.ts')).writtenCalls(text.slice(shown), tools);
        if (written.length) shown = text.length;
        if (!event.toolCalls.length) event.toolCalls = written;
      }
      if (event.type === 'finish' || event.type === 'was_reasoning') {
        yield* show(text.length);
        [text, shown] = ['', 0];
      }
      yield event;
    }
  } catch (error) {
    yield* show(text.length);
    throw error;
  }
}
