import { type Serial, serial } from '../../../base/async.ts';
import { hostsFor } from '../../../base/site.ts';
import { decodeText } from '../../../base/text-file.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import {
  Findings,
  isMapPath,
  type PlacedMap,
  parseMap,
  type SiteMap,
  type SiteSource,
  type SourceFile,
} from '../../site-maps/index.ts';
import { Files } from './files.ts';
import type { FileEntry } from './storage.ts';
import { readJson } from './text.ts';

const CACHED_MAPS = 32;

/** The options page uploads while the service worker writes, and Web Locks span both. */
function defaultLock(): Serial {
  const locks = globalThis.navigator?.locks;
  return locks ? async (work) => locks.request('sidelong-workspace', work) : serial();
}

/** The user's site memory. It starts as an empty private scope. */
export class Workspace implements SiteSource {
  readonly store: KeyValueStore;
  /** Runs one piece of work at a time. It must not be entered again from inside. */
  readonly exclusive: Serial = defaultLock();
  readonly #maps = new Map<string, SiteMap | undefined>();

  constructor(store: KeyValueStore) {
    this.store = store;
  }

  /** Nothing else reads or writes the workspace until `work` ends. */
  use<T>(work: (files: Files) => Promise<T>): Promise<T> {
    return this.exclusive(async () => work(await Files.open(this.store)));
  }

  read(path: string): Promise<Uint8Array | undefined> {
    return this.use((files) => files.read(path));
  }

  async file(path: string): Promise<SourceFile | undefined> {
    const bytes = await this.read(path);
    return bytes && { text: decodeText(bytes), size: bytes.length };
  }

  paths(url: string): Promise<string[]> {
    return this.use(async (files) => (await files.entries(hostsFor(url))).map(({ path }) => path));
  }

  maps(url: string): Promise<PlacedMap[]> {
    return this.use(async (files) => {
      const placed: PlacedMap[] = [];
      for (const entry of await files.entries(hostsFor(url))) {
        const map = isMapPath(entry.path) && (await this.#parsed(files, entry));
        if (map) placed.push({ path: entry.path, map });
      }
      return placed;
    });
  }

  async #parsed(files: Files, { path, revision }: FileEntry): Promise<SiteMap | undefined> {
    const key = `${revision} ${path}`;
    if (this.#maps.has(key)) return this.#maps.get(key);
    const map = parseMap(readJson(await files.read(path)), new Findings());
    this.#maps.set(key, map);
    for (const oldest of [...this.#maps.keys()].slice(0, -CACHED_MAPS)) this.#maps.delete(oldest);
    return map;
  }
}
