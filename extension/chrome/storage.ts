import { SidelongError } from '../../lib/base/failure.ts';
import { packed } from '../../lib/store/history/packed-store.ts';
import { type KeyValueStore, type PlainStore, singleWriter } from '../../lib/store/key-value-store.ts';

/** Content scripts may read `storage.local` by default, and that is where keys and history are. */
export function hideStorageFromContentScripts(): void {
  void chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' });
}

export function chromeStore(area: chrome.storage.StorageArea): KeyValueStore {
  const listeners: ((keys: string[]) => void)[] = [];
  function tell(keys: string[]): void {
    for (const listener of listeners) listener(keys);
  }
  const store: PlainStore = {
    watch: (listener) => {
      // Chrome's own word may come after the next read, but also covers what others write.
      if (listeners.push(listener) === 1) area.onChanged.addListener((changes) => tell(Object.keys(changes)));
    },
    get: async (keys) => {
      const values = await area.get(keys);
      return keys.map((key) => values[key]);
    },
    set: (entries) =>
      area.set(entries).then(
        () => tell(Object.keys(entries)),
        (error: unknown) => {
          // Chrome gives no code, only these words for its own quota and for a full disk.
          if (!/quota|no.space/i.test(String(error))) throw error;
          throw new SidelongError('storage_full', 'The browser has no room left. Delete some history.');
        },
      ),
    remove: (keys) => area.remove(keys).then(() => tell(keys)),
    keys: async (prefix) => (await area.getKeys()).filter((key) => key.startsWith(prefix)),
  };
  return singleWriter(packed(store));
}
