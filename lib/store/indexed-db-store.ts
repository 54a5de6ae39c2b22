import { createStore, promisifyRequest, type UseStore } from 'idb-keyval';
import { SidelongError } from '../base/failure.ts';
import type { KeyValueStore } from './key-value-store.ts';
import { createMemoryStore } from './memory-store.ts';

function getAll(table: IDBObjectStore, keys: string[]): Promise<unknown[]> {
  return Promise.all(keys.map((key) => promisifyRequest(table.get(key))));
}

/** One transaction, which IndexedDB orders against those of every other tab. */
async function transact(
  table: IDBObjectStore,
  ...[keys, change]: Parameters<KeyValueStore['update']>
): Promise<void> {
  const entries = change(await getAll(table, keys));
  for (const [key, value] of Object.entries(entries)) {
    if (value === undefined) table.delete(key);
    else table.put(value, key);
  }
  await new Promise((resolve, reject) => {
    table.transaction.oncomplete = resolve;
    table.transaction.onabort = () => reject(table.transaction.error);
  });
}

function overDatabase(withTable: UseStore): KeyValueStore {
  const update: KeyValueStore['update'] = (keys, change) =>
    withTable('readwrite', (table) => transact(table, keys, change)).catch((error: unknown) => {
      throw error instanceof DOMException && error.name === 'QuotaExceededError'
        ? new SidelongError('storage_full', 'The browser has no room left for this site’s history.')
        : error;
    });
  return {
    update,
    get: (keys) => withTable('readonly', (table) => getAll(table, keys)),
    set: (entries) => update([], () => entries),
    remove: (keys) => update([], () => Object.fromEntries(keys.map((key) => [key, undefined]))),
    keys: (prefix) =>
      withTable('readonly', async (table) =>
        (await promisifyRequest(table.getAllKeys(IDBKeyRange.bound(prefix, `${prefix}\uffff`)))).map(String),
      ),
  };
}

async function open(name: string): Promise<KeyValueStore> {
  try {
    const store = overDatabase(createStore(name, 'records'));
    await store.get([]);
    return store;
  } catch (error) {
    console.warn('Sidelong cannot use IndexedDB here, so history lasts only as long as this page.', error);
    return createMemoryStore();
  }
}

/** Falls back on memory where IndexedDB is refused, as in a sandboxed frame or with site data blocked. */
export function createIndexedDbStore(name: string): KeyValueStore {
  const opened = open(name);
  return {
    shared: true,
    get: async (keys) => (await opened).get(keys),
    set: async (entries) => (await opened).set(entries),
    remove: async (keys) => (await opened).remove(keys),
    keys: async (prefix) => (await opened).keys(prefix),
    update: async (keys, change) => (await opened).update(keys, change),
  };
}
