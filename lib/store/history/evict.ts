import { fits } from '../key-value-store.ts';
import { allHeads, erase, slotsLike } from './catalog.ts';
import { frontSlot, type Head, type HistoryNotice } from './format.ts';
import { type Records, readConversation } from './records.ts';

const ALWAYS_WORTH_TRYING = 3;

export interface RefusedWrite {
  retry(): Promise<void>;
  /** At least as much as it writes. */
  payload: unknown;
  /** Conversations that must stay, besides the pinned ones and those open on their shelves. */
  keep(): string[];
  evicted?(id: string): Promise<void>;
}

const sizeOf = (value: unknown): number => JSON.stringify(value).length;

async function oldestSpare(
  records: Records,
  heads: Head[],
  keep: RefusedWrite['keep'],
): Promise<Head | undefined> {
  const fronts = await records.read(await slotsLike(records, frontSlot('')));
  const kept = new Set([...keep(), ...fronts.map((front) => front?.openId)]);
  return heads.findLast(({ info }) => !info.pinned && !kept.has(info.id));
}

/**
 * Gives up the oldest conversations until a write fits. It is `futile` once twice the write's size has gone
 * with no effect: IndexedDB may count deleted records for a long time, and going on would empty the history.
 */
export async function makeRoom(
  records: Records,
  { retry, payload, keep, evicted }: RefusedWrite,
  notify: (notice: HistoryNotice) => void,
): Promise<'written' | 'nothing_spare' | 'futile'> {
  const titles: string[] = [];
  let owed = 2 * sizeOf(payload);
  try {
    while (owed > 0 || titles.length < ALWAYS_WORTH_TRYING) {
      const heads = await allHeads(records);
      const oldest = await oldestSpare(records, heads, keep);
      if (!oldest) return 'nothing_spare';
      owed -= sizeOf(await readConversation(records, oldest));
      await erase(records, oldest.info.shelf, [oldest.info.id], heads);
      titles.push(oldest.info.title);
      await evicted?.(oldest.info.id);
      if (await fits(retry())) return 'written';
    }
    return 'futile';
  } finally {
    const what =
      titles.length > 1
        ? `${titles.length} oldest conversations were`
        : `oldest conversation, “${titles[0]}”, was`;
    if (titles.length)
      notify({ code: 'history_evicted', message: `Storage is full, so the ${what} removed.` });
  }
}
