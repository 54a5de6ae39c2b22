import * as z from 'zod/mini';
import { fromBase64 } from '../base/base64.ts';
import { SidelongError, toFailure } from '../base/failure.ts';
import { httpUrl } from '../base/url.ts';
import { downloads, download as startDownload } from '../models/on-device/downloads.ts';
import { deleteStored, listStored, type StoredModel } from '../models/on-device/model-files.ts';
import { importPiece } from '../models/on-device/write-model.ts';
import { command } from './command.ts';
import type { Host } from './host.ts';
import { choose, remove as forgetProvider } from './model-commands.ts';

const PROGRESS_MS = 500;
/** A signed address can run to thousands of characters. */
const MAX_ADDRESS_CHARS = 8000;
const MAX_PIECE_CHARS = 16_000_000;

export interface DeviceModel extends Omit<StoredModel, 'savedAt'> {
  downloading: boolean;
}

/** The models that are stored in this browser, whole or in part, and those on their way. It fails where nothing can be stored. */
export const list = command(z.void(), async (): Promise<DeviceModel[]> => {
  const models = new Map<string, DeviceModel>(
    (await listStored()).map((model) => [model.id, { ...model, downloading: false }]),
  );
  for (const [id, { url, bytes, totalBytes }] of downloads) {
    const stored = models.get(id);
    // Until the server has answered, a resumed download knows less than the stored record.
    const progress = bytes || !stored ? { bytes, totalBytes } : stored;
    models.set(id, { ...progress, id, url, complete: false, downloading: true });
  }
  return [...models.values()];
});

function locate(address: string): { id: string; url: string } {
  const url = httpUrl(address.trim());
  const id = url && /[^/]+\.gguf$/i.exec(url.pathname)?.[0];
  if (!url || !id)
    throw new SidelongError('model_file', 'Enter the web address of a file that ends in .gguf.');
  // The address that people copy is that of the file's page.
  if (url.host === 'huggingface.co') url.pathname = url.pathname.replace('/blob/', '/resolve/');
  return { id, url: url.href };
}

async function showProgress(host: Host, done: Promise<boolean>): Promise<boolean> {
  const letSleep = host.stayAwake();
  const ticker = setInterval(() => void host.changed('device'), PROGRESS_MS);
  try {
    return await done;
  } finally {
    clearInterval(ticker);
    letSleep();
    await host.changed('device');
  }
}

/** Starts or resumes a download, which outlives the view. The model is put to use if there is no other by then. */
export const download = command(
  z.string().check(z.maxLength(MAX_ADDRESS_CHARS)),
  async (address, context) => {
    const { host } = context;
    const { id, url } = locate(address);
    if (downloads.has(id)) return;
    showProgress(host, startDownload(id, url).done)
      .then(async (finished) => {
        if (finished && !(await host.chosenModel()))
          await choose({ choice: { provider: 'wllama', id } }, context);
      })
      .catch((error: unknown) => host.notify(toFailure(error)));
    await host.changed('device');
  },
);

/** A piece of a file on the user's computer. Views cannot store it themselves: the overlay may have no storage. */
export const add = command(
  z.object({
    id: z.string().check(z.minLength(1), z.maxLength(255)),
    totalBytes: z.number(),
    offset: z.number(),
    dataUrl: z.string().check(z.maxLength(MAX_PIECE_CHARS)),
  }),
  async ({ id, totalBytes, offset, dataUrl }, { host }) => {
    await importPiece(id, totalBytes, offset, new Blob([fromBase64(dataUrl)]));
    await host.changed('device');
  },
);

async function halt(id: string): Promise<void> {
  const job = downloads.get(id);
  job?.pause();
  await job?.done.catch(() => {});
}

export const pause = command(z.string(), (id) => halt(id));

/** Cancels its download, and deletes what there is of it. */
export const remove = command(z.string(), async (id, context) => {
  const { host } = context;
  const { model, connections } = await host.settings.read();
  await halt(id);
  if ([model, ...connections].some((choice) => choice?.provider === 'wllama' && choice.id === id)) {
    await forgetProvider('wllama', context);
  }
  await deleteStored(id);
  await host.changed('device');
});
