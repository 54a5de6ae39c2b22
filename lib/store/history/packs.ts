import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import type { PlainStore } from '../key-value-store.ts';
import { conversationOfKey, decode, encode, NEWER_HISTORY } from './format.ts';

const PACK = 'pack:';
const INDEX = 'pack-index:';
const INDEX_COUNT = 128;
const PACK_CHARS = 256_000;
export const PACK_RECORDS = 100;
/** Searches and exports read neighbours, which tend to share a pack. */
const PACKS_REMEMBERED = 32;

/** From a record's key to the key of its pack. */
type Index = Record<string, string>;
/** From a record's key to its value. */
type Pack = Record<string, unknown>;

const indexSchema = z.record(z.string(), z.string());
const packSchema = z.record(z.string(), z.unknown());
const unique = (keys: string[]): string[] => [...new Set(keys)];

export const isPackKey = (key: string): boolean => key.startsWith(PACK) || key.startsWith(INDEX);

/** All of a conversation's records are listed in one index. */
function indexKeyOf(key: string): string {
  let hash = 0;
  for (const letter of conversationOfKey(key) ?? '') hash = (hash * 31 + letter.charCodeAt(0)) % 65_521;
  return INDEX + (hash % INDEX_COUNT);
}

/** Records gathered many to a key, and the indexes that say where each one is. Calls must not overlap. */
export class Packs {
  readonly #store: PlainStore;
  readonly #indexes = new Map<string, Index>();
  /** Only packs that could be read. */
  readonly #packs = new Map<string, Pack>();
  /** The packs and indexes of a newer version, as they are stored. */
  readonly #newer = new Map<string, unknown>();

  constructor(store: PlainStore) {
    this.#store = store;
  }

  async keys(): Promise<string[]> {
    const indexKeys = await this.#store.keys(INDEX);
    await this.#loadIndexes(indexKeys);
    this.#refuseNewer(indexKeys);
    return indexKeys.flatMap((key) => Object.keys(this.#indexes.get(key) ?? {}));
  }

  /** A record whose pack cannot be read comes back as that pack if it is newer, and else as null, which is damaged. */
  async read(keys: string[]): Promise<Map<string, unknown>> {
    await this.#load(keys);
    const values = new Map<string, unknown>();
    for (const key of keys) {
      const packKey = this.#packKeyOf(key);
      if (packKey) values.set(key, this.#packs.get(packKey)?.[key] ?? this.#newer.get(packKey) ?? null);
    }
    for (const oldest of [...this.#packs.keys()].slice(0, -PACKS_REMEMBERED)) this.#packs.delete(oldest);
    return values;
  }

  /** In one write, takes `keys` out of their packs, puts each group of `fresh` records into new ones, and sets `loose`. */
  async replace(keys: string[], fresh: [string, unknown][][] = [], loose: Pack = {}): Promise<void> {
    await this.#load(keys);
    const changed = new Map<string, Pack>();
    const edit = (key: string, from?: Pack): Pack => {
      const copy = changed.get(key) ?? { ...from };
      changed.set(key, copy);
      return copy;
    };
    const editIndex = (key: string): Pack => edit(indexKeyOf(key), this.#indexes.get(indexKeyOf(key)));

    for (const key of keys) {
      const packKey = this.#packKeyOf(key);
      if (!packKey) continue;
      delete editIndex(key)[key];
      if (this.#packs.has(packKey)) delete edit(packKey, this.#packs.get(packKey))[key];
    }
    for (const group of fresh) {
      let [packKey, chars, count] = ['', Infinity, 0];
      for (const [key, value] of group) {
        const size = JSON.stringify(value).length;
        if (chars + size > PACK_CHARS || count === PACK_RECORDS)
          [packKey, chars, count] = [PACK + newId(), 0, 0];
        chars += size;
        count++;
        edit(packKey)[key] = value;
        editIndex(key)[key] = packKey;
      }
    }
    if (changed.size || Object.keys(loose).length) await this.#write(changed, loose);
  }

  #refuseNewer(keys: string[]): void {
    if (keys.some((key) => this.#newer.has(key))) throw new SidelongError('history_newer', NEWER_HISTORY);
  }

  async #write(records: Map<string, Pack>, loose: Pack): Promise<void> {
    this.#refuseNewer([...records.keys()]);
    for (const key of records.keys()) {
      this.#indexes.delete(key);
      this.#packs.delete(key);
    }
    const encoded = [...records].map(([key, record]) => [key, encode(record)]);
    await this.#store.set({ ...loose, ...Object.fromEntries(encoded) });
    const emptied = [...records].flatMap(([key, record]) => (Object.keys(record).length ? [] : key));
    // The write has happened, and an empty record that stays does no harm.
    if (emptied.length) await this.#store.remove(emptied).catch(() => undefined);
  }

  #packKeyOf(key: string): string | undefined {
    return this.#indexes.get(indexKeyOf(key))?.[key];
  }

  async #load(keys: string[]): Promise<void> {
    await this.#loadIndexes(unique(keys.map(indexKeyOf)));
    const packKeys = unique(keys.flatMap((key) => this.#packKeyOf(key) ?? []));
    for (const [key, stored] of await this.#fetch(packKeys, this.#packs)) {
      const { value, fault } = decode({ key, schema: packSchema }, stored);
      if (fault === 'newer') this.#newer.set(key, stored);
      if (value) this.#packs.set(key, value);
    }
  }

  async #loadIndexes(indexKeys: string[]): Promise<void> {
    for (const [key, stored] of await this.#fetch(indexKeys, this.#indexes)) {
      const { value, fault } = decode({ key, schema: indexSchema }, stored);
      if (fault === 'newer') this.#newer.set(key, stored);
      const index = fault === 'damaged' ? await this.#rebuildIndex(key) : value;
      if (index) this.#indexes.set(key, index);
    }
  }

  async #fetch(keys: string[], known: Map<string, unknown>): Promise<[string, unknown][]> {
    const wanted = keys.filter((key) => !known.has(key));
    const stored = wanted.length ? await this.#store.get(wanted) : [];
    return wanted.map((key, at) => [key, stored[at]]);
  }

  async #rebuildIndex(indexKey: string): Promise<Index> {
    const index: Index = {};
    for (const packKey of await this.#store.keys(PACK)) {
      const [stored] = await this.#store.get([packKey]);
      for (const key of Object.keys(decode({ key: packKey, schema: packSchema }, stored).value ?? {})) {
        if (indexKeyOf(key) === indexKey) index[key] = packKey;
      }
    }
    // With no room for it, the next start makes it again.
    await this.#store.set({ [indexKey]: encode(index) }).catch(() => undefined);
    return index;
  }
}
