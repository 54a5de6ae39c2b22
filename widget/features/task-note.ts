import * as z from 'zod/mini';
import { attempt } from '../../lib/base/failure.ts';
import { parseJson } from '../../lib/base/json.ts';
import type { Host } from '../../lib/host/host.ts';
import type { Thread } from '../../lib/host/thread.ts';

// A page load ends the widget and its run. This note, kept for the tab, has the next page's widget go on.

/** The loader looks for it too. */
const KEY = 'sidelong';
const FRESH_MS = 60_000;

const noteSchema = z.object({
  at: z.number(),
  /** The call that led to the load. */
  callId: z.string(),
  url: z.string(),
  yeses: z.array(z.tuple([z.string(), z.array(z.string())])),
});

export type TaskNote = z.infer<typeof noteSchema>;

function runningCall({ state: { conversation } }: Thread): string | undefined {
  const answer = conversation.messages.at(-1);
  const calls = answer?.role === 'assistant' ? answer.parts.filter((part) => part.type === 'tool') : [];
  return calls.find(({ result }) => !result)?.id;
}

let watching: AbortController | undefined;

/** For the start of an action: leaves the note if the page goes away before its call has ended. */
export function noteIfLeft(host: Host): void {
  watching?.abort();
  watching = new AbortController();
  const { signal } = watching;
  const thread = host.threads.live().find(({ controller, state }) => controller && !state.private);
  const callId = thread && runningCall(thread);
  if (!callId) return;
  const url = location.href;
  const leave = (): void => {
    if (!thread.controller || thread.state.run?.question || runningCall(thread) !== callId) return;
    const note: TaskNote = { at: Date.now(), callId, url, yeses: [...(thread.record?.yeses ?? [])] };
    void attempt(() => sessionStorage.setItem(KEY, JSON.stringify(note)));
    // Back may bring this page to life again, after the task has gone on elsewhere.
    addEventListener('pageshow', () => thread.stop(), { once: true });
  };
  addEventListener('pagehide', leave, { signal });
}

export function readNote(): TaskNote | undefined {
  const note = noteSchema.safeParse(parseJson(sessionStorage.getItem(KEY) ?? '')).data;
  sessionStorage.removeItem(KEY);
  return note && Date.now() - note.at < FRESH_MS ? note : undefined;
}
