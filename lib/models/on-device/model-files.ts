/**
 * Model files in the origin's private file system. Each is a folder of parts and a record, because a file there
 * is saved only when it is closed: in one piece, a download that died at 99% would have nothing to resume from.
 */

import * as z from 'zod/mini';
import { parseJson } from '../../base/json.ts';
import { isNewer } from '../../store/versions.ts';
import { lenient } from '../lenient.ts';

export const RECORD = 'record.json';
export const RECORD_VERSION = 1;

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
  /** A later version of Sidelong stored it, in a form that this one must leave alone. */
  newer?: boolean;
}

async function shelf(): Promise<FileSystemDirectoryHandle> {
  return (await navigator.storage.getDirectory()).getDirectoryHandle('sidelong-models', { create: true });
}

export async function folderOf(id: string, create = false): Promise<FileSystemDirectoryHandle> {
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
    const written = parseJson(await file.text());
    const newer = isNewer(written, RECORD_VERSION);
    const record = newer ? { newer } : lenient(recordSchema).parse(written);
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
