import { isObject, parseJson } from '../base/json.ts';
import type { ModelMessage, ToolCall } from './model.ts';

/** The strictest of the providers' rules: Anthropic's characters and OpenAI's length. */
const PORTABLE_ID = /^[\w-]{1,40}$/;

function objectArguments(call: ToolCall): string {
  return isObject(parseJson(call.arguments)) ? call.arguments : '{}';
}

/**
 * Makes a history that any provider accepts, whoever wrote it and wherever it was interrupted: each call
 * has a unique id, valid arguments and one result right behind it, and no assistant turn is empty.
 */
export function repairHistory(messages: ModelMessage[]): ModelMessage[] {
  const usedIds = new Set<string>();
  return messages.flatMap((message, index): ModelMessage[] => {
    if (message.role === 'user') return [message];
    if (message.role === 'tool') return [];
    if (!message.toolCalls?.length)
      return message.text.trim() ? [{ role: 'assistant', text: message.text, replay: message.replay }] : [];

    const answers: Extract<ModelMessage, { role: 'tool' }>[] = [];
    for (const later of messages.slice(index + 1)) {
      if (later.role === 'assistant') break;
      if (later.role === 'tool') answers.push(later);
    }
    const results: ModelMessage[] = [];
    const toolCalls = message.toolCalls.map((call) => {
      let id = call.id;
      for (let n = usedIds.size; !PORTABLE_ID.test(id) || usedIds.has(id); n++) id = `call_${n}`;
      usedIds.add(id);
      // A model can make up a name, and it must not poison every later request.
      const name = call.name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
      const at = answers.findIndex((answer) => answer.callId === call.id);
      const answer = at < 0 ? undefined : answers.splice(at, 1)[0];
      results.push({
        role: 'tool',
        ...(answer ?? { text: 'The call was interrupted.', failed: true }),
        callId: id,
        name,
      });
      return { id, name, arguments: objectArguments(call) };
    });
    return [{ ...message, toolCalls }, ...results];
  });
}

/** Moves the images of tool results into a user turn behind them, for protocols whose results are text. */
export function liftToolImages(messages: ModelMessage[]): ModelMessage[] {
  const images: string[] = [];
  return messages.flatMap((message, index): ModelMessage[] => {
    if (message.role !== 'tool') return [message];
    images.push(...(message.images ?? []));
    if (!images.length || messages[index + 1]?.role === 'tool') return [message];
    return [
      message,
      { role: 'user', text: 'The images from the tool results above.', images: images.splice(0) },
    ];
  });
}
