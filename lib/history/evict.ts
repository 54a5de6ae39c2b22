import type { ConversationInfo } from '../session/transcript.ts';
import { allHeads, erase, slotsLike } from './catalog.ts';
import { frontSlot } from './format.ts';
import type { Records } from './records.ts';

/** Gives up the oldest conversation that is not pinned, open on its shelf or `inUse`, if there is one. */
export async function evictOldest(records: Records, inUse: string[]): Promise<ConversationInfo | undefined> {
  const heads = await allHeads(records);
  const fronts = await records.read(await slotsLike(records, frontSlot('')));
  const kept = new Set([...inUse, ...fronts.map((front) => front?.openId)]);
  const oldest = heads.findLast(({ info }) => !info.pinned && !kept.has(info.id))?.info;
  if (oldest) await erase(records, oldest.shelf, [oldest.id], heads);
  return oldest;
}
