import { toFailure } from '../../../base/failure.ts';
import { newId } from '../../../base/id.ts';
import type { KeyValueStore } from '../../../store/key-value-store.ts';
import type { Checkout, Progress } from './checkout.ts';
import { Files, indexOf } from './files.ts';
import {
  type Change,
  type FileEntry,
  GENERATIONS,
  type GenerationSlots,
  record,
  rootSlot,
  slotsOf,
  toContent,
} from './storage.ts';
import { sameBytes } from './text.ts';
import type { Workspace } from './workspace.ts';

const BATCH_BYTES = 8_000_000;
/** Large, since each write to `chrome.storage` also costs time for every key that is there already. */
const BATCH_RECORDS = 5000;

export interface UploadOptions {
  /** Which side to take for a file that changed both here and in the folder. Without it, nothing is stored. */
  prefer?: 'workspace' | 'folder';
  onProgress?: Progress;
}

export type UploadResult =
  /** `kept` are changes that were not yet downloaded, and are still pending. */
  { status: 'stored'; kept: string[] } | { status: 'conflicts'; conflicts: string[] };

interface Pending {
  path: string;
  bytes: Uint8Array;
  conflict: boolean;
}

/** Replaces the workspace with a checkout, all or nothing. Changes not yet downloaded are carried over. */
export function upload(
  workspace: Workspace,
  checkout: Checkout,
  options: UploadOptions = {},
): Promise<UploadResult> {
  const { store } = workspace;
  return workspace.exclusive(async () => {
    const pending = await pendingChanges(store, checkout);
    const conflicts = pending.filter(({ conflict }) => conflict).map(({ path }) => path);
    if (conflicts.length && !options.prefer) return { status: 'conflicts', conflicts };
    const kept = pending.filter(({ conflict }) => !conflict || options.prefer === 'workspace');

    const generation = newId();
    const slots = slotsOf(generation);
    try {
      await fill(store, slots, checkout, kept, options.onProgress);
      const origin = { name: checkout.name, at: Date.now(), layout: checkout.layout };
      await store.set(Object.fromEntries([record(rootSlot, { generation, origin })]));
    } catch (error) {
      await store.remove(await store.keys(slots.prefix));
      throw error;
    }
    // With the last generation goes whatever an upload that was cut off left behind.
    await store.remove((await store.keys(GENERATIONS)).filter((key) => !key.startsWith(slots.prefix)));
    return { status: 'stored', kept: kept.map(({ path }) => path) };
  });
}

/** The changes that the checkout does not hold. Uploading is the way out of damage, so that does not stop it. */
async function pendingChanges(store: KeyValueStore, checkout: Checkout): Promise<Pending[]> {
  const files = await unlessDamaged(Files.open(store));
  const pending: Pending[] = [];
  for (const { path } of (files && (await unlessDamaged(files.changes()))) ?? []) {
    const incoming = checkout.files.get(path)?.bytes;
    const bytes = files && (await unlessDamaged(files.read(path)));
    if (!bytes || sameBytes(bytes, incoming)) continue;
    pending.push({ path, bytes, conflict: !sameBytes(await unlessDamaged(files.base(path)), incoming) });
  }
  return pending;
}

function unlessDamaged<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error) => {
    if (toFailure(error).code !== 'workspace_damaged') throw error;
    return undefined;
  });
}

async function fill(
  store: KeyValueStore,
  slots: GenerationSlots,
  checkout: Checkout,
  kept: Pending[],
  onProgress?: Progress,
): Promise<void> {
  let batch: [string, unknown][] = [];
  let batchBytes = 0;
  const flush = async (): Promise<void> => {
    await store.set(Object.fromEntries(batch));
    [batch, batchBytes] = [[], 0];
  };
  const add = async (entry: [string, unknown], bytes: number): Promise<void> => {
    batch.push(entry);
    batchBytes += bytes;
    if (batch.length >= BATCH_RECORDS || batchBytes >= BATCH_BYTES) await flush();
  };

  const files = new Map<string, { bytes: Uint8Array; diskPath?: string }>(checkout.files);
  const changes: Change[] = [];
  for (const { path, bytes } of kept) {
    const base = checkout.files.get(path);
    files.set(path, { ...base, bytes });
    changes.push({ path, kind: base ? 'modified' : 'added' });
    if (base) await add(record(slots.base(path), toContent(base.bytes)), base.bytes.length);
  }

  const revision = newId();
  const indexes = new Map<string, FileEntry[]>();
  let done = 0;
  for (const [path, { bytes, diskPath }] of files) {
    if (!batch.length) onProgress?.(done, files.size);
    await add(record(slots.file(path), toContent(bytes)), bytes.length);
    const index = indexes.get(indexOf(path)) ?? [];
    index.push({ path, size: bytes.length, revision, ...(diskPath && { diskPath }) });
    indexes.set(indexOf(path), index);
    done++;
  }
  for (const [host, index] of indexes) await add(record(slots.site(host), index), 0);
  batch.push(record(slots.changes, changes));
  await flush();
}
