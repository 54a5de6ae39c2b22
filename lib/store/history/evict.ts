import { attempt, SidelongError } from '../../base/failure.ts';
import type { ConversationInfo } from '../../chat/transcript.ts';
import { fits } from '../key-value-store.ts';
import { allHeads, erase, slotsLike } from './catalog.ts';
import { frontSlot, type Head, type HistoryNotice, headSlot, messageSlot } from './format.ts';
import type { Records } from './records.ts';

/** Other records may have taken the store a little past its quota. */
const MARGIN_CHARS = 100_000;

export interface RefusedWrite {
  /** Makes the write and removes these keys, both or neither. */
  retry(removing: string[]): Promise<void>;
  /** At least as much as it writes. */
  payload: unknown;
  /** Conversations that must stay, besides the pinned ones and those open on their shelves. */
  keep: string[];
}

/** A conversation's records, as they are stored. */
interface Spare {
  info: ConversationInfo;
  entries: Record<string, unknown>;
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

async function spareOf({ store }: Records, { info, messageIds }: Head): Promise<Spare> {
  const keys = [headSlot(info.id).key, ...messageIds.map((id) => messageSlot(info.id, id).key)];
  const values = await store.get(keys);
  const entries = keys.map((key, at) => [key, values[at]]).filter(([, value]) => value !== undefined);
  return { info, entries: Object.fromEntries(entries) };
}

/** Tries with ever more of the oldest, up to about twice the write's size. Gives those that went with a write that fitted. */
async function writeInPlaceOf(
  records: Records,
  oldest: Head[],
  { retry, payload }: RefusedWrite,
): Promise<Spare[] | undefined> {
  const spares: Spare[] = [];
  const enough = 2 * sizeOf(payload);
  while (spares.length < oldest.length && sizeOf(spares) < enough + MARGIN_CHARS) {
    for (const head of oldest.slice(spares.length, 2 * spares.length + 1))
      spares.push(await spareOf(records, head));
    if (await fits(retry(spares.flatMap(({ entries }) => Object.keys(entries))))) return spares;
  }
  return undefined;
}

/**
 * Makes a write in place of the oldest conversations, and gives those. If that does not make room, nothing is
 * removed and nothing is given.
 */
async function makeRoom(records: Records, refused: RefusedWrite): Promise<ConversationInfo[] | undefined> {
  const heads = await allHeads(records);
  const fronts = await records.read(await slotsLike(records, frontSlot('')));
  const kept = new Set([...refused.keep, ...fronts.map((front) => front?.openId)]);
  const oldest = heads.filter(({ info }) => !info.pinned && !kept.has(info.id)).reverse();
  const gone = await writeInPlaceOf(records, oldest, refused);
  if (!gone) return undefined;

  // More may have gone than was needed, or the refusal may have passed by itself.
  for (const { entries } of gone.toReversed()) {
    if (!(await attempt(() => records.store.set(entries))).ok) break;
    gone.pop();
  }
  const infos = gone.map(({ info }) => info);
  for (const shelf of new Set(infos.map((info) => info.shelf))) {
    await erase(
      records,
      shelf,
      infos.flatMap((info) => (info.shelf === shelf ? info.id : [])),
      heads,
    );
  }
  return infos;
}

/** Makes room or throws. The notice names what went, after the earlier `titles`, to which it adds. */
export async function evictFor(
  records: Records,
  refused: RefusedWrite,
  titles: string[],
  notify: (notice: HistoryNotice) => void,
): Promise<ConversationInfo[]> {
  const gone = await makeRoom(records, refused);
  if (!gone) {
    throw new SidelongError(
      'storage_full',
      'Storage is full, so this was not saved. Export or delete some history to make room.',
    );
  }
  titles.push(...gone.map(({ title }) => `“${title}”`));
  if (gone.length)
    notify({
      code: 'history_evicted',
      message: `Removed from the history, oldest first: ${titles.join(', ')}.`,
    });
  return gone;
}
