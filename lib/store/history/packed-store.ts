import { serial } from '../../base/async.ts';
import type { PlainStore } from '../key-value-store.ts';
import { fits } from '../key-value-store.ts';
import { isPackKey, PACK_RECORDS, Packs } from './packs.ts';

/** Heads are packed apart from messages, so that listing reads no messages. */
const FAMILIES = ['chat:', 'message:'];

const MANY_KEYS = 1000;

const isPackable = (key: string): boolean => FAMILIES.some((family) => key.startsWith(family));

/**
 * The same store with far fewer keys, because every `chrome.storage` write costs time in proportion to their
 * number. Records are written loose, under their own keys. Past `maxLoose` of them they are gathered into
 * packs in the background, and a loose record always wins over a packed one. For a single writer only.
 */
export function packed(store: PlainStore, maxLoose = 400): PlainStore {
  const packs = new Packs(store);
  const inTurn = serial();
  /** Written since the loose records were last counted. Absent until they first are. */
  let uncounted: Set<string> | undefined;
  let sweeping = false;

  async function packUp(keys: string[]): Promise<void> {
    const values = await store.get(keys);
    const fresh = keys
      .map((key, at): [string, unknown] => [key, values[at]])
      .filter(([, value]) => value !== undefined);
    const found = fresh.map(([key]) => key);
    await packs.replace(found, [fresh]);
    await store.remove(found);
  }

  async function sweep(): Promise<void> {
    for (;;) {
      const loose = (await store.keys('')).filter(isPackable).sort();
      if (loose.length <= maxLoose) return;
      for (const family of FAMILIES) {
        const keys = loose.filter((key) => key.startsWith(family));
        // In short steps, so that a save never waits long.
        while (keys.length) await inTurn(() => packUp(keys.splice(0, PACK_RECORDS)));
      }
    }
  }

  function noteWritten(keys: string[]): void {
    for (const key of keys) uncounted?.add(key);
    if (sweeping || !keys.length || (uncounted && uncounted.size < maxLoose / 2)) return;
    uncounted = new Set();
    sweeping = true;
    // A sweep that fails loses nothing, and a later one takes up its work.
    void sweep()
      .catch(() => undefined)
      .then(() => {
        sweeping = false;
      });
  }

  /** Chrome is slow to find a key absent among large packs, so for many it is first asked which there are. */
  async function getLoose(keys: string[]): Promise<unknown[]> {
    if (keys.length < MANY_KEYS) return store.get(keys);
    const present = new Set(await store.keys(''));
    const wanted = keys.filter((key) => present.has(key));
    const values = await store.get(wanted);
    const found = new Map(wanted.map((key, at) => [key, values[at]]));
    return keys.map((key) => found.get(key));
  }

  /** An import goes straight into packs. Swept in steps, it would rewrite the indexes again and again. */
  async function setMany(entries: Record<string, unknown>, keys: string[]): Promise<void> {
    const stored = await getLoose(keys);
    const fresh = new Set(keys.filter((_, at) => stored[at] === undefined));
    const all = Object.entries(entries);
    await packs.replace(
      [...fresh],
      FAMILIES.map((family) => all.filter(([key]) => fresh.has(key) && key.startsWith(family))),
      Object.fromEntries(all.filter(([key]) => !fresh.has(key))),
    );
  }

  async function set(entries: Record<string, unknown>): Promise<void> {
    const keys = Object.keys(entries).filter(isPackable);
    if (keys.length > maxLoose) await setMany(entries, keys);
    else if (!keys.length) await store.set(entries);
    // The packed copies that these records replace may be the room that they need.
    else if (!(await fits(store.set(entries)))) await packs.replace(keys, [], entries);
    noteWritten(keys);
  }

  async function get(keys: string[]): Promise<unknown[]> {
    const loose = await getLoose(keys);
    const rest = await packs.read(keys.filter((key, at) => loose[at] === undefined && isPackable(key)));
    return keys.map((key, at) => (rest.has(key) ? rest.get(key) : loose[at]));
  }

  async function keys(prefix: string): Promise<string[]> {
    const reachesPacks = FAMILIES.some((family) => family.startsWith(prefix) || prefix.startsWith(family));
    const all = new Set([...(await store.keys(prefix)), ...(reachesPacks ? await packs.keys() : [])]);
    return [...all].filter((key) => key.startsWith(prefix) && !isPackKey(key));
  }

  return {
    watch: store.watch,
    get: (wanted) => inTurn(() => get(wanted)),
    keys: (prefix) => inTurn(() => keys(prefix)),
    set: (entries) => inTurn(() => set(entries)),
    // Packs first: the other way round, a kill would bring an older copy back.
    remove: (gone) =>
      inTurn(async () => {
        await packs.replace(gone.filter(isPackable));
        await store.remove(gone);
      }),
  };
}
