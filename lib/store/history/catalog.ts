import * as z from 'zod/mini';
import { fits } from '../key-value-store.ts';
import type { Slot } from '../versions.ts';
import {
  conversationOfKey,
  frontSlot,
  type Head,
  headSlot,
  messageSlot,
  newestFirst,
  RECENT_COUNT,
  withRecent,
} from './format.ts';
import type { Records, Transaction } from './records.ts';

/** The slots in use whose keys begin with that of `family`. */
export async function slotsLike<T>(records: Records, family: Slot<T>): Promise<Slot<T>[]> {
  return (await records.store.keys(family.key)).map((key) => ({ ...family, key }));
}

/** Every conversation's head, newest first. */
export async function allHeads(records: Records): Promise<Head[]> {
  const heads = await records.read(await slotsLike(records, headSlot('')));
  return heads.filter((head) => head !== undefined).sort((a, b) => newestFirst(a.info, b.info));
}

/** Removes conversations of one shelf without a trace. Others from `heads` move up among its recent ones. */
export async function erase(records: Records, shelf: string, ids: string[], heads: Head[]): Promise<void> {
  const gone = new Set(ids);
  // Found by key, because a kill can leave a message that its head no longer names.
  const leftovers = (await records.store.keys('')).filter((key) => gone.has(conversationOfKey(key) ?? ''));
  const successors = heads
    .filter(({ info }) => info.shelf === shelf && !gone.has(info.id))
    .slice(0, RECENT_COUNT)
    .map(({ info }) => headSlot(info.id));

  const edit = ({ get, put }: Transaction): void => {
    for (const key of leftovers) put({ key, schema: z.unknown() }, undefined);
    for (const id of ids) {
      for (const messageId of get(headSlot(id))?.messageIds ?? []) put(messageSlot(id, messageId), undefined);
    }
    const { openId, recent = [] } = get(frontSlot(shelf)) ?? {};
    const front = withRecent(
      {
        openId: openId && gone.has(openId) ? undefined : openId,
        recent: recent.filter(({ id }) => !gone.has(id)),
      },
      successors.flatMap((slot) => get(slot)?.info ?? []),
    );
    put(frontSlot(shelf), front.openId || front.recent.length ? front : undefined);
  };
  const write = (): Promise<void> =>
    records.change([frontSlot(shelf), ...ids.map(headSlot), ...successors], edit);

  if (await fits(write())) return;
  // Even the new front needs room, but a plain removal never does.
  await records.store.remove(leftovers);
  await fits(write());
}
