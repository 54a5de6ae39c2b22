import { newId } from '../../base/id.ts';
import { dig, isObject, parseJson } from '../../base/json.ts';
import type { ToolCall, ToolSpec } from '../model.ts';

/** Qwen's and Llama's form. Its body is JSON, or one tag for each parameter. */
const FUNCTION = /^<function=([^>\s]+)>([\s\S]*?)<\/function>$/;
const PARAMETER = /<parameter=([^>\s]+)>\n?([\s\S]*?)\n?<\/parameter>/g;

function fromTags(name: string, body: string, tools: ToolSpec[]): unknown {
  const schema = tools.find((tool) => tool.name === name)?.parameters;
  const entries = [...body.matchAll(PARAMETER)].map(([, key = '', value = '']) => {
    // "42" is a number only where the tool wants no text.
    return [key, dig(schema, 'properties', key, 'type') === 'string' ? value : (parseJson(value) ?? value)];
  });
  return { name, arguments: parseJson(body) ?? Object.fromEntries(entries) };
}

function toCall(written: unknown, tools: ToolSpec[]): ToolCall | undefined {
  if (!isObject(written)) return undefined;
  const { name, arguments: args = written.parameters ?? {} } = written;
  const tool = tools.find((offered) => offered.name === String(name).replaceAll('.', '_'));
  const text = typeof args === 'string' ? args : JSON.stringify(args);
  return tool && { id: `call_${newId()}`, name: tool.name, arguments: text };
}

/** The calls that `text` consists of. There are none if it holds anything else, or names a tool that was not offered. */
export function writtenCalls(text: string, tools: ToolSpec[]): ToolCall[] {
  const pieces = text.split(/<\/?tool_call>|(?<=<\/function>)/).map((piece) => piece.trim());
  const calls = pieces.filter(Boolean).flatMap((piece) => {
    const [, name, body = ''] = FUNCTION.exec(piece) ?? [];
    return [name ? fromTags(name, body, tools) : parseJson(piece)].flat().map((each) => toCall(each, tools));
  });
  return calls.every((call) => call !== undefined) ? calls : [];
}
