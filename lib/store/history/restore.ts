import type { Conversation } from '../../chat/transcript.ts';
import { type Front, frontSlot, type Head, headSlot, messageSlot, withRecent } from './format.ts';
import { headOf } from './merge.ts';
import type { Records, Transaction } from './records.ts';

export type Restored = 'added' | 'updated' | 'unchanged';

/** The later copy's head, followed by messages that only the stored copy has. */
function supersede(stored: Head, later: Head): Head {
  return {
    info: { ...later.info, shelf: stored.info.shelf },
    messageIds: [...new Set([...later.messageIds, ...stored.messageIds])],
  };
}

/** `fronts` has what this transaction has made of each shelf's front so far. */
function restoreOne(
  { get, put, isNewer }: Transaction,
  conversation: Conversation,
  fronts: Map<string, Front>,
): Restored {
  const { id, messages, updatedAt } = conversation;
  if (isNewer(headSlot(id))) return 'unchanged';
  const stored = get(headSlot(id));
  const isLater = !stored || updatedAt > stored.info.updatedAt;
  const named = new Set(stored?.messageIds);
  // Even an earlier copy can supply a message that was lost to damage.
  const written = messages.filter(
    (message) => isLater || (named.has(message.id) && !get(messageSlot(id, message.id))),
  );
  for (const message of written) put(messageSlot(id, message.id), message);
  if (!isLater) return written.length ? 'updated' : 'unchanged';

  const head = stored ? supersede(stored, headOf(conversation)) : headOf(conversation);
  const { shelf } = head.info;
  put(headSlot(id), head);
  fronts.set(shelf, withRecent(fronts.get(shelf) ?? get(frontSlot(shelf)), [head.info]));
  return stored ? 'updated' : 'added';
}

/**
 * Puts conversations back under their own ids, so that none appears twice. A stored copy gives way only to
 * a later one, and loses no message. Nothing is given up to make room.
 */
export async function restore(records: Records, conversations: Conversation[]): Promise<Restored[]> {
  // They go in one write, up to one that is there twice: that must meet its first copy in storage.
  const ids = new Set<string>();
  const repeat = conversations.findIndex(({ id }) => ids.size === ids.add(id).size);
  const batch = repeat < 0 ? conversations : conversations.slice(0, repeat);

  const heads = batch.map(({ id }) => headSlot(id));
  const existing = await records.read(heads);
  const shelves = new Set(batch.map(({ shelf }, at) => existing[at]?.info.shelf ?? shelf));
  const messages = batch.flatMap(({ id, messages }) =>
    messages.map((message) => messageSlot(id, message.id)),
  );
  let outcomes: Restored[] = [];
  await records.change([...heads, ...[...shelves].map(frontSlot), ...messages], (transaction) => {
    const fronts = new Map<string, Front>();
    outcomes = batch.map((conversation) => restoreOne(transaction, conversation, fronts));
    for (const [shelf, front] of fronts) transaction.put(frontSlot(shelf), front);
  });
  return repeat < 0 ? outcomes : [...outcomes, ...(await restore(records, conversations.slice(repeat)))];
}
