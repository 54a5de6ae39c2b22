import * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import type { QueuedPrompt } from '../chat/state.ts';
import { pageSchema, promptSchema } from '../chat/transcript.ts';
import { decode, encode } from '../store/history/format.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import type { Slot } from '../store/versions.ts';
import type { Services } from '../tools/services.ts';
import type { Thread } from './thread.ts';

// The messages that wait behind a running answer. Like any other, one is stored before a view shows it.

export type Stores = Pick<Services, 'store' | 'sessionStore'>;

export const queueSchema = z.array(z.object({ id: z.string(), prompt: promptSchema, page: pageSchema }));

export const queueSlot = (conversationId: string): Slot<QueuedPrompt[]> => ({
  key: `queue:${conversationId}`,
  schema: queueSchema,
});

function storeOf(stores: Stores, thread: Thread): KeyValueStore {
  return thread.state.private ? stores.sessionStore : stores.store;
}

export function writeQueue(stores: Stores, thread: Thread, queue: QueuedPrompt[]): Promise<void> {
  const stored = queue.length ? queue.map(({ id, prompt, page }) => ({ id, prompt, page })) : undefined;
  const slot = queueSlot(thread.state.conversation.id);
  return storeOf(stores, thread).update([slot.key], ([before]) => {
    if (decode(slot, before).fault !== 'newer') return { [slot.key]: encode(stored) };
    throw new SidelongError('history_newer', 'A newer version of Sidelong has messages waiting here.');
  });
}

/** Takes out one message, or all. If storage refuses that, they come back paused after a restart. */
export async function dequeue(stores: Stores, thread: Thread, id?: string): Promise<void> {
  thread.apply({ type: 'queue', queue: thread.state.queue.filter((queued) => id && queued.id !== id) });
  await thread.inTurn(() => writeQueue(stores, thread, thread.state.queue)).catch(() => undefined);
}

/** Gives a conversation that was just loaded its queue, less a message that a crash left in both. */
export async function loadQueue(stores: Stores, thread: Thread): Promise<void> {
  const slot = queueSlot(thread.state.conversation.id);
  const [stored] = await storeOf(stores, thread).get([slot.key]);
  const { messages } = thread.state.conversation;
  const queue = decode(slot, stored).value?.filter(({ id }) => !messages.some((asked) => asked.id === id));
  if (queue) thread.apply({ type: 'queue', queue });
}
