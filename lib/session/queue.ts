import * as z from 'zod/mini';
import type { KeyValueStore } from '../history/key-value-store.ts';
import type { QueuedPrompt } from './state.ts';
import type { Thread } from './thread.ts';
import { promptSchema } from './transcript.ts';

const tabSchema = z.object({
  id: z.number(),
  windowId: z.number(),
  url: z.string(),
  title: z.string(),
  incognito: z.boolean(),
});
const queueSchema = z.array(z.object({ id: z.string(), prompt: promptSchema, tab: tabSchema }));

const keyOf = (thread: Thread): string => `queue:${thread.state.conversation.id}`;

/** Changes the messages that wait, and resolves once a restarted host would find them. */
export function setQueue(sessionStore: KeyValueStore, thread: Thread, queue: QueuedPrompt[]): Promise<void> {
  thread.apply({ type: 'queue', queue });
  return sessionStore.update([], () => ({ [keyOf(thread)]: queue.length ? queue : undefined }));
}

/** Gives a conversation that was just loaded the messages that were waiting in it. */
export async function loadQueue(sessionStore: KeyValueStore, thread: Thread): Promise<void> {
  const [stored] = await sessionStore.get([keyOf(thread)]);
  const queue = queueSchema.safeParse(stored).data;
  if (queue) thread.apply({ type: 'queue', queue });
}
