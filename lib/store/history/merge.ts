import type { Conversation, ConversationInfo } from '../../chat/transcript.ts';
import type { Head } from './format.ts';

export function headOf({ messages, ...info }: Conversation): Head {
  return { info, messageIds: messages.map(({ id }) => id) };
}

function mergeOrder(stored: string[], seen: string[], { messages }: Conversation): string[] {
  const mine = new Set(messages.map(({ id }) => id));
  const known = new Set(seen);
  const order = stored.filter((id) => mine.has(id) || !known.has(id));
  const placed = new Set(order);
  const lastPlaced = messages.findLastIndex(({ id }) => placed.has(id));
  let previous = '';
  messages.forEach(({ id, role }, index) => {
    if (!placed.has(id)) {
      // Another tab removed it.
      if (known.has(id)) return;
      // A new question follows what other tabs added. An answer stays with its question.
      if (role === 'user' && index > lastPlaced) order.push(id);
      else order.splice(order.indexOf(previous) + 1, 0, id);
    }
    previous = id;
  });
  return order;
}

/** Applies to `stored` only what this host changed since `seen`, so that other tabs' changes survive. */
export function mergeHead(stored: Head | undefined, seen: Head | undefined, mine: Conversation): Head {
  if (!stored) return headOf(mine);
  const pick = <Field extends keyof ConversationInfo>(field: Field): ConversationInfo[Field] =>
    mine[field] === seen?.info[field] ? stored.info[field] : mine[field];
  return {
    info: {
      ...stored.info,
      title: pick('title'),
      pinned: pick('pinned'),
      updatedAt: Math.max(stored.info.updatedAt, mine.updatedAt),
    },
    messageIds: mergeOrder(stored.messageIds, seen?.messageIds ?? [], mine),
  };
}
