import { serial } from '../base/async.ts';
import { toFailure } from '../base/failure.ts';

/** Where the host keeps things: `chrome.storage.local` in the extension, IndexedDB in the widget. Values are JSON. */
export interface KeyValueStore {
  /** Other hosts write to it too, as the widgets in a site's other tabs do. */
  shared?: boolean;
  /** Tells of each key that is written or removed. Only a store with one writer can. */
  watch?(listener: (keys: string[]) => void): void;
  /** The values in the order of `keys`, with undefined for a missing one. */
  get(keys: string[]): Promise<unknown[]>;
  /** All or nothing. Throws a `SidelongError` with the code `storage_full` when there is no room. */
  set(entries: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
  keys(prefix: string): Promise<string[]>;
  /**
   * Reads `keys` and writes the entries that `change` returns, with no other update in between. An undefined
   * entry removes its key, and the room that this frees counts for the rest where the store allows. A refusal
   * changes nothing. A kill may land after the values are set and before the keys are removed.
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

/** Stands for a value that is about to be removed. */
const REMOVED = 'sidelong:removed';

/** Completes a store that has no transactions. Sound as long as one context does all the writing. */
export function singleWriter(store: PlainStore): KeyValueStore {
  const inTurn = serial();
  const get: PlainStore['get'] = async (keys) =>
    (await store.get(keys)).map((value) => (value === REMOVED ? undefined : value));
  return {
    ...store,
    get,
    update: (keys, change) =>
      inTurn(async () => {
        const entries = Object.entries(change(await get(keys)));
        const written = entries.filter(([, value]) => value !== undefined);
        const removed = entries.flatMap(([key, value]) => (value === undefined ? key : []));
        if (written.length) {
          await store.set(Object.fromEntries(written)).catch((error: unknown) => {
            if (!removed.length || toFailure(error).code !== 'storage_full') throw error;
            // In one write, so that nothing goes unless the rest then fits.
            return store.set(Object.fromEntries([...written, ...removed.map((key) => [key, REMOVED])]));
          });
        }
        if (removed.length) await store.remove(removed);
      }),
  };
}
