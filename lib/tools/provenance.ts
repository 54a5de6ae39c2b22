import * as z from 'zod/mini';
import { originOf } from '../base/site.ts';
import type { Message, ToolResult } from '../chat/transcript.ts';
import type { Caller } from './caller.ts';
import type { Held } from './tool.ts';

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

export function heldBy({ tab, pinned, messages, record }: Caller): Held {
  const origins = [
    originOf((tab ?? pinned)?.url ?? ''),
    ...messages().flatMap(originsOfMessage),
    ...record.origins,
  ];
  const inFrames = messages()
    .flatMap(resultsOf)
    .flatMap(({ frameOrigins }) => frameOrigins ?? []);
  return {
    origins: [...new Set(origins)].filter((origin) => !BLANK.test(origin)),
    frameOrigins: [...new Set([...inFrames, ...record.frameOrigins])],
  };
}

export function joinHeld(one: Held | undefined, other: Held): Held {
  return {
    origins: [...new Set([...(one?.origins ?? []), ...other.origins])],
    frameOrigins: [...new Set([...(one?.frameOrigins ?? []), ...other.frameOrigins])],
  };
}

export const heldSchema = z.object({ origins: z.array(z.string()), frameOrigins: z.array(z.string()) });
