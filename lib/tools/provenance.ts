import { originOf } from '../base/site.ts';
import type { Message, ToolResult } from '../chat/transcript.ts';
import type { ToolContext } from './tool.ts';
import { turnRecord } from './turn-record.ts';

// A model can encode what it has read in any text it writes, so nothing here looks at content. Whatever a
// conversation has ever held counts as being in everything that it sends.

/** Pages of the browser's own, which hold nothing of the user's. */
const BLANK = /^(?:$|about:|chrome(?:-[a-z]+)?:|edge:)/;

function resultsOf(message: Message): ToolResult[] {
  if (message.role === 'user') return [];
  return message.parts.flatMap((part) => (part.type === 'tool' && part.result) || []);
}

function originsOfResult({ origins, source, untrusted }: ToolResult): string[] {
  if (source) return [originOf(source.url), ...(origins ?? [])];
  return origins ?? (untrusted ? ['unknown'] : []);
}

function originsOfMessage(message: Message): string[] {
  if (message.role === 'assistant') return resultsOf(message).flatMap(originsOfResult);
  const { page, tabs = [], attachments, documents } = message;
  const files = attachments?.length || documents?.length ? ['files'] : [];
  return [...[page, ...tabs].map(({ url }) => originOf(url)), ...files];
}

/** Everywhere that the conversation's text has come from: origins of tabs, `files`, `clipboard`. */
export function heldOrigins(context: ToolContext): string[] {
  const held = [
    originOf(context.tab.url),
    ...context.thread.state.conversation.messages.flatMap(originsOfMessage),
    ...turnRecord(context).origins,
  ];
  return [...new Set(held)].filter((origin) => !BLANK.test(origin));
}

/** The origins of frames whose text it holds, where those differ from their tab's. */
export function heldFrameOrigins(context: ToolContext): string[] {
  const results = context.thread.state.conversation.messages.flatMap(resultsOf);
  const earlier = results.flatMap(({ frameOrigins }) => frameOrigins ?? []);
  return [...new Set([...earlier, ...turnRecord(context).frameOrigins])];
}
