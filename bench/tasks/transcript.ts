import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Message, newsIn, picturesOf, type Request, textOf } from './side.ts';

function savePicture(url: string): string {
  const [, type, data] = /^data:image\/(\w+);base64,(.*)$/s.exec(url);
  const file = join(mkdtempSync(join(tmpdir(), 'picture-')), `picture.${type}`);
  writeFileSync(file, data, 'base64');
  return `(A picture, saved as ${file})`;
}

function print(message: Message): string {
  const calls = (message.tool_calls ?? []).map((call) => `${call.function.name} ${call.function.arguments}`);
  const parts = [textOf(message), ...calls, ...picturesOf(message).map(savePicture)];
  return [`--- ${message.role}`, ...parts.filter(Boolean)].join('\n');
}

/** Writes requests out for one reader, leaving out the instructions and tools that the reader knows. */
export function startTranscript(): (request: Request, isFirst: boolean) => string {
  const known = new Set<string>();
  let offered = '';
  const isNew = (text: string): boolean => known.size < known.add(text).size;

  return (request, isFirst) => {
    const { messages, tools = [] } = request;
    const system = messages
      .filter(({ role }) => role === 'system')
      .flatMap((each) => textOf(each).split('\n'));
    const lines = system.filter(isNew);
    const definitions = tools.map((tool) => JSON.stringify(tool.function)).filter(isNew);
    const names = tools.map((tool) => tool.function.name).join(', ');
    const parts = [
      isFirst && '=== A new task starts, in a new conversation.',
      lines.length && `--- system (the lines that are new to you)\n${lines.join('\n')}`,
      definitions.length && `--- tools (those that are new to you)\n${definitions.join('\n')}`,
      names !== offered && `--- tools on offer from now on: ${names || 'none'}`,
      ...newsIn(request, isFirst).map(print),
    ];
    offered = names;
    return parts.filter(Boolean).join('\n');
  };
}
