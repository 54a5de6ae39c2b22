import type { Conversation } from '../../chat/transcript.ts';
import type { KeyValueStore } from '../key-value-store.ts';
import type { Decoded, Slot } from '../versions.ts';
import { decode, encode, type Head, type HistoryNotice, messageSlot, NEWER_HISTORY } from './format.ts';

export interface Transaction {
  /** Only for the slots that the transaction was opened with. */
  get<T>(slot: Slot<T>): T | undefined;
  /** Undefined removes the record. A record from a newer version stays as it is. */
  put<T>(slot: Slot<T>, value: T | undefined): void;
  isNewer(slot: Slot<unknown>): boolean;
}

/** Typed, versioned records over a store. One that cannot be read counts as missing. */
export interface Records {
  store: KeyValueStore;
  read<T>(slots: Slot<T>[]): Promise<(T | undefined)[]>;
  change(slots: Slot<unknown>[], edit: (transaction: Transaction) => void): Promise<void>;
}

export function createRecords(store: KeyValueStore, notify: (notice: HistoryNotice) => void): Records {
  let toldOfNewer = false;

  function inspect<T>(slots: Slot<T>[], stored: unknown[]): Decoded<T>[] {
    const found = slots.map((slot, index) => decode(slot, stored[index]));
    if (!toldOfNewer && found.some(({ fault }) => fault === 'newer')) {
      toldOfNewer = true;
      notify({ code: 'history_newer', message: NEWER_HISTORY });
    }
    return found;
  }

  async function repair(slots: Slot<unknown>[]): Promise<void> {
    const { repairRecords } = await import('./repair.ts');
    await repairRecords(store, slots, notify);
  }

  async function read<T>(slots: Slot<T>[], repaired = false): Promise<(T | undefined)[]> {
    const found = inspect(slots, await store.get(slots.map(({ key }) => key)));
    const damaged = slots.filter((_, index) => found[index]?.fault === 'damaged');
    if (repaired || !damaged.length) return found.map(({ value }) => value);
    // A repair needs room. Without it the rest still opens, and the next read tries again.
    await repair(damaged).catch(() => undefined);
    return read(slots, true);
  }

  async function change(slots: Slot<unknown>[], edit: (transaction: Transaction) => void): Promise<void> {
    const keys = slots.map(({ key }) => key);
    const places = new Map(keys.map((key, index) => [key, index]));
    let damaged: Slot<unknown>[] = [];
    await store.update(keys, (stored) => {
      const found = inspect(slots, stored);
      const before = ({ key }: Slot<unknown>): Decoded<unknown> | undefined => found[places.get(key) ?? -1];
      const entries: Record<string, unknown> = {};
      damaged = slots.filter((_, index) => found[index]?.fault === 'damaged');
      if (damaged.length) return entries;
      edit({
        get: (slot) => decode(slot, stored[places.get(slot.key) ?? -1]).value,
        isNewer: (slot) => before(slot)?.fault === 'newer',
        put(slot, value) {
          const old = before(slot);
          if (old && (old.fault || JSON.stringify(old.value) === JSON.stringify(value))) return;
          entries[slot.key] = encode(value);
        },
      });
      return entries;
    });
    if (!damaged.length) return;
    await repair(damaged);
    await change(slots, edit);
  }

  return { store, read, change };
}

export async function readConversation(records: Records, { info, messageIds }: Head): Promise<Conversation> {
  const messages = await records.read(messageIds.map((id) => messageSlot(info.id, id)));
  return { ...info, messages: messages.filter((message) => message !== undefined) };
}
