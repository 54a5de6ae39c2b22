import { SidelongError } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import { compareText } from '../../../base/json.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import type { Slot } from '../../../store/versions.ts';
import { assertSafePath, assertSize, parseSitePath } from '../../site-maps/index.ts';
import {
  type Change,
  type Content,
  type FileEntry,
  type GenerationSlots,
  load,
  type Root,
  record,
  rootSlot,
  slotsOf,
  toBytes,
  toContent,
} from './storage.ts';
import { sameBytes } from './text.ts';

/** Files outside any site's folder are indexed under the empty host. */
export function indexOf(path: string): string {
  return parseSitePath(path)?.host ?? '';
}

/** The stored files. Whatever writes gets them from `Workspace.use`, and keeps them no longer. */
export class Files {
  readonly store: KeyValueStore;
  readonly origin: Root['origin'];
  readonly #slots: GenerationSlots;

  private constructor(store: KeyValueStore, root: Root | undefined) {
    this.store = store;
    this.origin = root?.origin;
    this.#slots = slotsOf(root?.generation ?? 'first');
  }

  static async open(store: KeyValueStore): Promise<Files> {
    const [root] = await load(store, [rootSlot]);
    return new Files(store, root);
  }

  async entries(hosts: string[]): Promise<FileEntry[]> {
    const indexes = await load(this.store, hosts.map(this.#slots.site));
    return indexes.flatMap((index) => index ?? []);
  }

  async allEntries(): Promise<FileEntry[]> {
    const { key } = this.#slots.site('');
    const hosts = (await this.store.keys(key)).map((found) => found.slice(key.length));
    return (await this.entries(hosts)).sort((a, b) => compareText(a.path, b.path));
  }

  readAll(paths: string[]): Promise<(Uint8Array | undefined)[]> {
    return this.#bytes(paths.map(this.#slots.file));
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    return (await this.readAll([path]))[0];
  }

  /** What has not been downloaded. */
  async changes(): Promise<Change[]> {
    const [changes = []] = await load(this.store, [this.#slots.changes]);
    return changes;
  }

  /** What the file held when it was last uploaded or downloaded. Undefined for one added since. */
  async base(path: string): Promise<Uint8Array | undefined> {
    const change = (await this.changes()).find((one) => one.path === path);
    if (change?.kind === 'added') return undefined;
    return change ? (await this.#bytes([this.#slots.base(path)]))[0] : this.read(path);
  }

  async write(path: string, bytes: Uint8Array): Promise<void> {
    assertSafePath(path);
    assertSize(path, bytes.length);
    const clash = (await this.entries([indexOf(path)])).find((entry) => clashes(entry.path, path));
    if (clash)
      throw new SidelongError('invalid_path', `"${path}" could not exist on disk beside "${clash.path}".`);
    await this.restore(path, bytes, await this.base(path));
  }

  /** Records that the checkout now holds `bytes`. A file that has changed again since stays pending. */
  async markDownloaded(path: string, bytes: Uint8Array): Promise<void> {
    await this.restore(path, await this.read(path), bytes);
  }

  async discard(path: string): Promise<void> {
    const base = await this.base(path);
    await this.restore(path, base, base);
  }

  /** Sets a file and what its checkout holds, with no check. */
  async restore(path: string, bytes: Uint8Array | undefined, base: Uint8Array | undefined): Promise<void> {
    const slots = this.#slots;
    const entries = await this.entries([indexOf(path)]);
    const entry = bytes && {
      ...entries.find((one) => one.path === path),
      path,
      size: bytes.length,
      revision: newId(),
    };
    const change: Change | undefined = sameBytes(bytes, base)
      ? undefined
      : { path, kind: base ? 'modified' : 'added' };
    const records = [
      record(slots.site(indexOf(path)), replaced(entries, path, entry)),
      record(slots.changes, replaced(await this.changes(), path, change)),
    ];
    const stale: string[] = [];
    for (const [slot, content] of [
      [slots.file(path), bytes],
      [slots.base(path), change && base],
    ] as const) {
      if (content) records.push(record(slot, toContent(content)));
      else stale.push(slot.key);
    }
    await this.store.set(Object.fromEntries(records));
    await this.store.remove(stale);
  }

  async #bytes(slots: Slot<Content>[]): Promise<(Uint8Array | undefined)[]> {
    return (await load(this.store, slots)).map((content) => content && toBytes(content));
  }
}

/** One is a folder of the other, or they differ only in case, which most disks ignore. */
function clashes(existing: string, path: string): boolean {
  const [a, b] = [`${existing.toLowerCase()}/`, `${path.toLowerCase()}/`];
  return existing !== path && (a.startsWith(b) || b.startsWith(a));
}

function replaced<Item extends { path: string }>(
  items: Item[],
  path: string,
  item: Item | undefined,
): Item[] {
  return [...items.filter((other) => other.path !== path), ...(item ? [item] : [])].sort((a, b) =>
    compareText(a.path, b.path),
  );
}
