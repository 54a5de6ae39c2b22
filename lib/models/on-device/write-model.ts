import { SidelongError } from '../../base/failure.ts';
import {
  deleteStored,
  type FileRecord,
  findStored,
  folderOf,
  RECORD,
  RECORD_VERSION,
  type StoredModel,
} from './model-files.ts';

/** wllama cannot read further into a file. */
const MAX_BYTES = 2 ** 31 - 1;
const PART_BYTES = 32 * 2 ** 20;

type Source = Omit<FileRecord, 'complete'>;

export function refuseNewer(stored: StoredModel | undefined): void {
  if (!stored?.newer) return;
  throw new SidelongError(
    'model_not_found',
    `A newer Sidelong stored ${stored.id}. Update Sidelong, or delete the model.`,
  );
}

/** Runs `work` unless another tab or window is writing this model. */
export function whileWriting(id: string, work: () => Promise<void>): Promise<void> {
  return navigator.locks.request(`sidelong-model:${id}`, { ifAvailable: true }, async (lock) => {
    if (!lock) throw new SidelongError('model_file', `${id} is being saved in another tab.`);
    refuseNewer(await findStored(id));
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

function writeRecord(id: string, record: FileRecord): Promise<void> {
  return writeFile(id, RECORD, JSON.stringify({ version: RECORD_VERSION, ...record }));
}

/** Adds a stream to the `offset` bytes already stored, and resolves to the new size. What arrived is kept even if the stream fails. */
export async function storeModel(
  id: string,
  record: Source,
  source: { stream: ReadableStream<Uint8Array<ArrayBuffer>>; offset: number },
  onProgress?: (bytes: number) => void,
): Promise<number> {
  let saved = source.offset;
  let received = saved;
  let checked = saved > 0;
  const held: BlobPart[] = [];

  async function savePart(): Promise<void> {
    const part = new Blob(held.splice(0));
    if (!checked || !part.size) return;
    if (!saved) await writeRecord(id, { ...record, complete: false });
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
      onProgress?.(received);
    }
  } finally {
    reader.cancel().catch(() => {});
    await savePart();
  }
  if (!checked) throw new SidelongError('model_file', `${id} is not a GGUF model.`);
  return saved;
}

export function markComplete(id: string, record: Source, totalBytes: number): Promise<void> {
  return writeRecord(id, { ...record, totalBytes, complete: true });
}

/** Stores the next piece of a file that the user picked. The last one completes it. */
export function importPiece(id: string, totalBytes: number, offset: number, piece: Blob): Promise<void> {
  return whileWriting(id, async () => {
    checkSize(id, totalBytes);
    const stored = await findStored(id);
    if (stored?.complete) throw nameTaken(id);
    if (!offset) await deleteStored(id);
    else if (stored?.bytes !== offset || stored.totalBytes !== totalBytes) {
      throw new SidelongError('model_file', `The copy of ${id} was interrupted. Choose the file again.`);
    }
    const saved = await storeModel(id, { totalBytes }, { stream: piece.stream(), offset });
    if (saved === totalBytes) await markComplete(id, {}, saved);
  });
}
