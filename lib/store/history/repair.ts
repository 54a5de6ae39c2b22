import type { KeyValueStore } from '../key-value-store.ts';
import { DAMAGED, type Slot } from '../versions.ts';
import {
  decode,
  encode,
  type Front,
  frontSlot,
  type Head,
  type HistoryNotice,
  headSlot,
  messageSlot,
  withRecent,
} from './format.ts';
import { shelfOf } from './shelf.ts';

const RECOVERED_TITLE_LENGTH = 60;

async function soundRecords<T>(store: KeyValueStore, family: Slot<T>): Promise<T[]> {
  const stored = await store.get(await store.keys(family.key));
  return stored.flatMap((record) => decode(family, record).value ?? []);
}

async function rebuildHead(store: KeyValueStore, id: string): Promise<Head | undefined> {
  const messages = await soundRecords(store, messageSlot(id, ''));
  // A question and its answer may share a millisecond.
  messages.sort((a, b) => a.at - b.at || b.role.localeCompare(a.role));
  const question = messages.find((message) => message.role === 'user');
  if (!question) return undefined;
  return {
    info: {
      id,
      shelf: shelfOf(question.page.url),
      title: [...question.text].slice(0, RECOVERED_TITLE_LENGTH).join(''),
      createdAt: question.at,
      updatedAt: (messages.at(-1) ?? question).at,
      pinned: false,
    },
    messageIds: messages.map((message) => message.id),
  };
}

async function rebuildFront(store: KeyValueStore, shelf: string): Promise<Front> {
  const infos = (await soundRecords(store, headSlot(''))).map(({ info }) => info);
  return withRecent(
    undefined,
    infos.filter((info) => info.shelf === shelf),
  );
}

/** Heads and fronts only index other records, so they can be made again from those. */
async function rebuild(store: KeyValueStore, key: string): Promise<Head | Front | undefined> {
  const name = key.slice(key.indexOf(':') + 1);
  if (key === headSlot(name).key) return rebuildHead(store, name);
  if (key === frontSlot(name).key) return rebuildFront(store, name);
  return undefined;
}

/** Sets damaged records aside, and puts what can be recovered in their place. */
export async function repairRecords(
  store: KeyValueStore,
  slots: Slot<unknown>[],
  notify: (notice: HistoryNotice) => void,
): Promise<void> {
  notify({
    code: 'history_damaged',
    message:
      slots.length === 1
        ? 'A damaged record in your history was set aside. The rest is intact.'
        : `${slots.length} damaged records in your history were set aside. The rest is intact.`,
  });
  for (const slot of slots) {
    const rebuilt = await rebuild(store, slot.key);
    await store.update([slot.key], ([stored]) =>
      // Another tab may have repaired it meanwhile.
      decode(slot, stored).fault === 'damaged'
        ? { [DAMAGED + slot.key]: stored, [slot.key]: encode(rebuilt) }
        : {},
    );
  }
}
