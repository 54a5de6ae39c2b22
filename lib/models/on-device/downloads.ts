import { SidelongError } from '../../base/failure.ts';
import { deleteStored, findStored, type StoredModel } from './model-files.ts';
import { checkSize, markComplete, nameTaken, storeModel, whileWriting } from './write-model.ts';

const STALL_MS = 60_000;

export interface Download {
  url: string;
  bytes: number;
  totalBytes?: number;
  /** Resolves to whether it finished, as opposed to being paused. */
  done: Promise<boolean>;
  pause(): void;
}

/** Those that are running, by model id. */
export const downloads = new Map<string, Download>();

const lengthOf = (response: Response): number | undefined =>
  Number(response.headers.get('content-length')) || undefined;

/** Asks for the rest of the file, or all of it if the server cannot resume or its file has changed. */
async function request(
  url: string,
  stored: StoredModel | undefined,
  signal: AbortSignal,
): Promise<[Response, offset: number]> {
  // The HTTP cache would keep a second copy.
  const init: RequestInit = { signal, cache: 'no-store', credentials: 'omit' };
  if (stored?.bytes) {
    const rest = await fetch(url, { ...init, headers: { range: `bytes=${stored.bytes}-` } });
    if (rest.status !== 206 && rest.status !== 416) return [rest, 0];
    const sameSize = stored.bytes + (lengthOf(rest) ?? 0) === stored.totalBytes;
    if (rest.ok && sameSize && (rest.headers.get('etag') ?? undefined) === stored.etag)
      return [rest, stored.bytes];
    await rest.body?.cancel();
  }
  return [await fetch(url, init), 0];
}

async function transfer(
  id: string,
  url: string,
  signal: AbortSignal,
  onProgress: (bytes: number, total?: number) => void,
): Promise<void> {
  const stored = await findStored(id);
  if (stored?.complete && stored.url !== url) throw nameTaken(id);
  if (stored?.complete) return;
  const [response, offset] = await request(url, stored?.url === url ? stored : undefined, signal);
  if (!response.ok || !response.body) {
    throw new SidelongError(
      'model_file',
      `${new URL(url).host} answered HTTP ${response.status} for ${id}. Check the address, or try again later.`,
    );
  }
  const length = lengthOf(response);
  const totalBytes = length && offset + length;
  checkSize(id, totalBytes ?? 0);
  if (!offset) await deleteStored(id);
  const record = { url, totalBytes, etag: response.headers.get('etag') ?? undefined };
  const saved = await storeModel(id, record, { stream: response.body, offset }, (bytes) =>
    onProgress(bytes, totalBytes),
  );
  await markComplete(id, record, saved);
}

/** Starts or resumes a download, or joins the one that is running. */
export function download(id: string, url: string): Download {
  const running = downloads.get(id);
  if (running) return running;
  const connection = new AbortController();
  let paused = false;
  let watchdog = setTimeout(() => connection.abort(), STALL_MS);

  function onProgress(bytes: number, totalBytes?: number): void {
    Object.assign(job, { bytes, totalBytes });
    clearTimeout(watchdog);
    watchdog = setTimeout(() => connection.abort(), STALL_MS);
  }

  async function run(): Promise<boolean> {
    try {
      await whileWriting(id, () => transfer(id, url, connection.signal, onProgress));
      return true;
    } catch (error) {
      if (paused) return false;
      if (error instanceof SidelongError) throw error;
      throw new SidelongError(
        'model_file',
        `The download from ${new URL(url).host} broke off. Check your connection, then resume it.`,
      );
    } finally {
      clearTimeout(watchdog);
      connection.abort();
      downloads.delete(id);
    }
  }

  const job: Download = {
    url,
    bytes: 0,
    done: run(),
    pause: () => {
      paused = true;
      connection.abort();
    },
  };
  downloads.set(id, job);
  return job;
}
