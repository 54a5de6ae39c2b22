// The model's files, in the origin's private file system. The record is written last, so it vouches for the rest.
import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { parseJson } from '../../base/json.ts';

const FOLDER = 'sidelong-meaning';

const recordSchema = z.object({
  version: z.literal(1),
  name: z.string(),
  bytes: z.number(),
  multilingual: z.boolean(),
});

export type ModelRecord = z.infer<typeof recordSchema>;
type FileName = 'weights' | 'vocabulary' | 'record';

async function handleOf(name: FileName, create = false): Promise<FileSystemFileHandle> {
  const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle(FOLDER, { create });
  return folder.getFileHandle(name, { create });
}

export const readFile = async (name: FileName): Promise<File> => (await handleOf(name)).getFile();

export async function readRecord(): Promise<ModelRecord | undefined> {
  const file = await readFile('record').catch(() => undefined);
  return file && recordSchema.safeParse(parseJson(await file.text())).data;
}

export async function writeRecord(record: ModelRecord): Promise<void> {
  await new Blob([JSON.stringify(record)])
    .stream()
    .pipeTo(await (await handleOf('record', true)).createWritable());
}

export async function fetchInto(
  name: FileName,
  url: string,
  signal: AbortSignal,
  onBytes: (count: number) => void,
): Promise<void> {
  const response = await fetch(url, { signal, cache: 'no-store', credentials: 'omit' });
  if (!response.ok || !response.body)
    throw new SidelongError(
      'model_file',
      `${new URL(url).host} answered HTTP ${response.status}. Try again later.`,
    );
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform: (chunk, next) => {
      onBytes(chunk.length);
      next.enqueue(chunk);
    },
  });
  await response.body.pipeThrough(counter).pipeTo(await (await handleOf(name, true)).createWritable());
}

export async function deleteModel(): Promise<void> {
  const root = await navigator.storage.getDirectory();
  await root.getDirectoryHandle(FOLDER, { create: true });
  await root.removeEntry(FOLDER, { recursive: true });
}
