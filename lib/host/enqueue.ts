import { SidelongError, toFailure } from '../base/failure.ts';
import type { QueuedPrompt } from '../chat/state.ts';
import { type Stores, writeQueue } from './queue.ts';
import type { Thread } from './thread.ts';

const MAX_QUEUED = 20;

export function enqueue(stores: Stores, thread: Thread, queued: QueuedPrompt): Promise<void> {
  return thread.inTurn(async () => {
    if (thread.state.queue.length >= MAX_QUEUED) {
      throw new SidelongError('queue_full', `At most ${MAX_QUEUED} messages can wait for an answer.`);
    }
    await writeQueue(stores, thread, [...thread.state.queue, queued]).catch((error: unknown) => {
      const advice = 'This message could not be queued. Send it when the answer has ended.';
      throw new SidelongError('queue_not_saved', `${advice} ${toFailure(error).message}`);
    });
    thread.apply({ type: 'queue', queue: [...thread.state.queue, queued] });
  });
}
