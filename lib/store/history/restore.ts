import type { Conversation } from '../../chat/transcript.ts';
import { frontSlot, type Head, headSlot, messageSlot, withRecent } from './format.ts';
import { headOf } from './merge.ts';
import type { Records } from './records.ts';

export type Restored = 'added' | 'updated' | 'unchanged';

/** The later copy's head, followed by messages that only the stored copy has. */
function supersede(stored: Head, later: Head): Head {
  return {
    info: { ...later.info, shelf: stored.info.shelf },
    messageIds: [...new Set([...later.messageIds, ...stored.messageIds])],
  };
}

/**
 * Puts a conversation back under its own id, so that it never appears twice. A stored copy gives way only to
 * a later one, and loses no message. Nothing is given up to make room.
 */
export async function restore(records: Records, conversation: Conversation): Promise<Restored> {
  const { id, messages, updatedAt } = conversation;
  const [existing] = await records.read([headSlot(id)]);
  const front = frontSlot(existing?.info.shelf ?? conversation.shelf);
  const messageSlots = messages.map((message) => messageSlot(id, message.id));
  let restored: Restored = 'unchanged';

  await records.change([headSlot(id), front, ...messageSlots], ({ get, put, isNewer }) => {
    if (isNewer(headSlot(id))) return;
    const stored = get(headSlot(id));
    const isLater = !stored || updatedAt > stored.info.updatedAt;
    const named = new Set(stored?.messageIds);
    // Even an earlier copy can supply a message that was lost to damage.
    const written = messages.filter(
      (message) => isLater || (named.has(message.id) && !get(messageSlot(id, message.id))),
    );
    for (const message of written) put(messageSlot(id, message.id), message);
    if (isLater) {
      const head = stored ? supersede(stored, headOf(conversation)) : headOf(conversation);
      put(headSlot(id), head);
      put(front, withRecent(get(front), [head.info]));
    }
    if (isLater || written.length) restored = stored ? 'updated' : 'added';
  });
  return restored;
}
