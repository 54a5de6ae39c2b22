/**
 * Model files in the origin's private file system. Each is a folder of parts and a record, because a file there
 * is saved only when it is closed: in one piece, a download that died at 99% would have nothing to resume from.
 */
import * as z from 'zod/mini';
import { SidelongError } from '../../common/failure.ts';
import { lenient, parseJson } from '../json.ts';

/** wllama cannot read further into a file. */
const MAX_BYTES = 2 ** 31 - 1;
const PART_BYTES = 32 * 2 ** 20;
const RECORD = 'record.json';

const recordSchema = z.object({
  /** Absent for a file that the user added. */
  url: z.optional(z.string()),
  totalBytes: z.optional(z.number()),
  etag: z.optional(z.string()),
  complete: z.boolean(),
});

export type FileRecord = z.infer<typeof recordSchema>;

export interface StoredModel extends FileRecord {
  id: string;
  bytes: number;
  savedAt: number;
}

export function canStoreModels(): boolean {
  return globalThis.navigator?.storage?.getDirectory !== undefined;
}

async function shelf(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('sidelong-models', { create: true });
}

async function folderOf(id: string, create = false): Promise<FileSystemDirectoryHandle> {
  return (await shelf()).getDirectoryHandle(encodeURIComponent(id), { create });
}

function unlessMissing(error: unknown): undefined {
  if (error instanceof DOMException && error.name === 'NotFoundError') return undefined;
  throw error;
}

/** Everything stored so far, as one blob that stays on disk. */
export async function readModel(id: string): Promise<Blob> {
  const parts: File[] = [];
  for await (const entry of (await folderOf(id)).values()) {
    if (entry.kind === 'file' && /^\d+$/.test(entry.name)) parts.push(await entry.getFile());
  }
  return new Blob(parts.sort((a, b) => Number(a.name) - Number(b.name)));
}

export async function findStored(id: string): Promise<StoredModel | undefined> {
  try {
    const file = await (await (await folderOf(id)).getFileHandle(RECORD)).getFile();
    const record = lenient(recordSchema).parse(parseJson(await file.text()));
    return { complete: false, ...record, id, savedAt: file.lastModified, bytes: (await readModel(id)).size };
  } catch (error) {
    return unlessMissing(error);
  }
}

export async function listStored(): Promise<StoredModel[]> {
  const ids: string[] = [];
  for await (const name of (await shelf()).keys()) ids.push(decodeURIComponent(name));
  return (await Promise.all(ids.sort().map(findStored))).filter((model) => model !== undefined);
}

export async function deleteStored(id: string): Promise<void> {
  await (await shelf()).removeEntry(encodeURIComponent(id), { recursive: true }).catch(unlessMissing);
}

/** Runs `work` unless another tab or window is writing this model. */
export function whileWriting(id: string, work: () => Promise<void>): Promise<void> {
  return navigator.locks.request(`sidelong-model:${id}`, { ifAvailable: true }, (lock) => {
    if (!lock) throw new SidelongError('model_file', `${id} is being saved in another tab.`);
    return work();
  });
}

export function nameTaken(id: string): SidelongError {
  return new SidelongError('model_file', `Another model is stored as ${id}. Delete it first.`);
}

export function checkSize(id: string, bytes: number): void {
  if (bytes > MAX_BYTES)
    throw new SidelongError(
      'model_file',
      `${id} is over 2 GB, which is the limit in a browser. Choose a smaller file.`,
    );
}

async function writeFile(id: string, name: string, data: BlobPart): Promise<void> {
  try {
    const file = await (
      await (await folderOf(id, true)).getFileHandle(name, { create: true })
    ).createWritable();
    await file.write(data);
    await file.close();
  } catch (error) {
    if (!(error instanceof DOMException) || error.name !== 'QuotaExceededError') throw error;
    throw new SidelongError(
      'model_file',
      `The browser has no room for ${id}. Free some disk space, or delete another model.`,
    );
  }
}

/** Adds a stream to the `offset` bytes already stored. What arrived is kept even if the stream fails. */
export async function storeModel(
  id: string,
  record: Omit<FileRecord, 'complete'>,
  source: { stream: ReadableStream<Uint8Array<ArrayBuffer>>; offset: number },
  onProgress: (bytes: number) => void,
): Promise<void> {
  let saved = source.offset;
  let received = saved;
  let checked = saved > 0;
  const held: BlobPart[] = [];

  async function savePart(): Promise<void> {
    const part = new Blob(held.splice(0));
    if (!checked || !part.size) return;
    if (!saved) await writeFile(id, RECORD, JSON.stringify({ ...record, complete: false }));
    await writeFile(id, String(saved), part);
    saved += part.size;
  }

  const reader = source.stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      held.push(next.value);
      received += next.value.length;
      checkSize(id, received);
      if (!checked && received >= 4) {
        checked = (await new Blob(held).slice(0, 4).text()) === 'GGUF';
        if (!checked) break;
      }
      if (received - saved >= PART_BYTES) await savePart();
      onProgress(received);
    }
  } finally {
    reader.cancel().catch(() => {});
    await savePart();
  }
  if (!checked) throw new SidelongError('model_file', `${id} is not a GGUF model.`);
  await writeFile(id, RECORD, JSON.stringify({ ...record, totalBytes: saved, complete: true }));
}

/** Copies a file that the user picked, so that it is still there next time. */
export function importModel(file: File, onProgress: (bytes: number) => void): Promise<void> {
  return whileWriting(file.name, async () => {
    checkSize(file.name, file.size);
    if ((await findStored(file.name))?.complete) throw nameTaken(file.name);
    await deleteStored(file.name);
    await storeModel(file.name, { totalBytes: file.size }, { stream: file.stream(), offset: 0 }, onProgress);
  });
}
