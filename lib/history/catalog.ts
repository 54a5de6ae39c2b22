import type { ConversationInfo } from '../session/transcript.ts';
import { frontSlot, type Head, headSlot, messageSlot, newestFirst, type Slot, withRecent } from './format.ts';
import type { Records } from './records.ts';

/** The slots in use whose keys begin with that of `family`. */
export async function slotsLike<T>(records: Records, family: Slot<T>): Promise<Slot<T>[]> {
  return (await records.store.keys(family.key)).map((key) => ({ ...family, key }));
}

/** Every conversation's head, newest first. */
export async function allHeads(records: Records): Promise<Head[]> {
  const heads = await records.read(await slotsLike(records, headSlot('')));
  return heads.filter((head) => head !== undefined).sort((a, b) => newestFirst(a.info, b.info));
}

/** Removes a conversation with all its messages. Those in `heads` fill the gap among its shelf's recent ones. */
export async function erase(records: Records, { id, shelf }: ConversationInfo, heads: Head[]): Promise<void> {
  // Found by key, because a kill can leave a message that its head no longer names.
  const messages = await slotsLike(records, messageSlot(id, ''));
  const others = heads.map(({ info }) => info).filter((info) => info.shelf === shelf && info.id !== id);
  await records.change([headSlot(id), frontSlot(shelf)], ({ get, put }) => {
    const named = get(headSlot(id))?.messageIds.map((messageId) => messageSlot(id, messageId)) ?? [];
    for (const slot of [...messages, ...named]) put(slot, undefined);
    put(headSlot(id), undefined);
    const { openId, recent = [] } = get(frontSlot(shelf)) ?? {};
    const front = withRecent(
      { openId: openId === id ? undefined : openId, recent: others },
      recent.filter((info) => info.id !== id),
    );
    put(frontSlot(shelf), front.openId || front.recent.length ? front : undefined);
  });
}
