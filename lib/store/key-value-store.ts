import { serial } from '../base/async.ts';
import { toFailure } from '../base/failure.ts';

/** Where the host keeps things: `chrome.storage.local` in the extension, IndexedDB in the widget. Values are JSON. */
export interface KeyValueStore {
  /** Other hosts write to it too, as the widgets in a site's other tabs do. */
  shared?: boolean;
  /** The values in the order of `keys`, with undefined for a missing one. */
  get(keys: string[]): Promise<unknown[]>;
  /** All or nothing. Throws a `SidelongError` with the code `storage_full` when there is no room. */
  set(entries: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
  keys(prefix: string): Promise<string[]>;
  /**
   * Reads `keys` and writes the entries that `change` returns, with no other update in between. An undefined
   * entry removes its key. A kill may land after the values are set and before the keys are removed.
   */
  update(keys: string[], change: (values: unknown[]) => Record<string, unknown>): Promise<void>;
}

export type PlainStore = Omit<KeyValueStore, 'update'>;

/** False if the write was refused for lack of room. Any other failure is thrown. */
export async function fits(write: Promise<void>): Promise<boolean> {
  try {
    await write;
    return true;
  } catch (error) {
    if (toFailure(error).code === 'storage_full') return false;
    throw error;
  }
}

/** Completes a store that has no transactions. Sound as long as one context does all the writing. */
export function singleWriter(store: PlainStore): KeyValueStore {
  const inTurn = serial();
  return {
    ...store,
    update: (keys, change) =>
      inTurn(async () => {
        const entries = Object.entries(change(await store.get(keys)));
        const written = entries.filter(([, value]) => value !== undefined);
        const removed = entries.filter(([, value]) => value === undefined);
        if (written.length) await store.set(Object.fromEntries(written));
        if (removed.length) await store.remove(removed.map(([key]) => key));
      }),
  };
}
