import * as z from 'zod/mini';
import type { Host } from '../../lib/host/host.ts';
import type { Thread } from '../../lib/host/thread.ts';
import type { Notes } from '../between-pages/notes.ts';

export const taskNoteSchema = z.object({
  /** The call that led to the load. */
  callId: z.string(),
  url: z.string(),
  yeses: z.array(z.tuple([z.string(), z.array(z.string())])),
});

function runningCall({ state: { conversation } }: Thread): string | undefined {
  const answer = conversation.messages.at(-1);
  const calls = answer?.role === 'assistant' ? answer.parts.filter((part) => part.type === 'tool') : [];
  return calls.find(({ result }) => !result)?.id;
}

/** For the start of an action: leaves a note if the page goes away before its call has ended. */
export function noteIfLeft(host: Host, { leaving }: Notes): void {
  const thread = host.threads.live().find(({ controller, state }) => controller && !state.private);
  const callId = thread && runningCall(thread);
  const url = location.href;
  leaving.task = (): z.infer<typeof taskNoteSchema> | undefined =>
    callId && thread.controller && !thread.state.run?.question && runningCall(thread) === callId
      ? { callId, url, yeses: [...(thread.record?.yeses ?? [])] }
      : undefined;
}
