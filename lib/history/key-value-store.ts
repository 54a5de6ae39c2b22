/** Where the host keeps things: `chrome.storage.local` in the extension, IndexedDB in the widget. Values are JSON. */
export interface KeyValueStore {
  /** The values in the order of `keys`, with undefined for a missing one. */
  get(keys: string[]): Promise<unknown[]>;
  /** All or nothing. Throws a `SidelongError` with the code `storage_full` when there is no room. */
  set(entries: Record<string, unknown>): Promise<void>;
  remove(keys: string[]): Promise<void>;
  keys(prefix: string): Promise<string[]>;
}
