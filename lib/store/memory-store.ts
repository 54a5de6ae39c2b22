import { type KeyValueStore, singleWriter } from './key-value-store.ts';

/** A store that forgets everything with its context. */
export function createMemoryStore(): KeyValueStore {
  const values = new Map<string, unknown>();
  return singleWriter({
    get: async (keys) => keys.map((key) => structuredClone(values.get(key))),
    set: async (entries) => {
      for (const [key, value] of Object.entries(structuredClone(entries))) values.set(key, value);
    },
    remove: async (keys) => {
      for (const key of keys) values.delete(key);
    },
    keys: async (prefix) => [...values.keys()].filter((key) => key.startsWith(prefix)),
  });
}
