import * as z from 'zod/mini';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { command } from '../../host/command.ts';
import type { Transfer } from './feature.ts';
import { MEANING_TOPIC, type ModelSource, OFFERED } from './offered.ts';
import { deleteModel, fetchInto, readRecord, writeRecord } from './stored-model.ts';

const PROGRESS_MS = 300;
const STALL_MS = 60_000;
const MAX_BYTES = 600e6;

const fromFolder = z.string().check(z.startsWith('blob:'));
const sourceSchema = z.object({
  name: z.string().check(z.maxLength(255)),
  weights: fromFolder,
  vocabulary: fromFolder,
  bytes: z.number(),
});

export const state = command(z.void(), async (_, { host }) => {
  const { transfer } = host.feature('meaning');
  return {
    stored: await readRecord(),
    transfer: transfer && { bytes: transfer.bytes, totalBytes: transfer.totalBytes },
  };
});

async function fetchFiles(source: ModelSource, transfer: Transfer): Promise<void> {
  const stalled = new AbortController();
  let watchdog = setTimeout(() => stalled.abort(), STALL_MS);
  const signal = AbortSignal.any([transfer.abort.signal, stalled.signal]);
  try {
    for (const file of ['vocabulary', 'weights'] as const) {
      await fetchInto(file, source[file], signal, (count) => {
        transfer.bytes += count;
        clearTimeout(watchdog);
        watchdog = setTimeout(() => stalled.abort(), STALL_MS);
      });
    }
  } catch (error) {
    if (error instanceof SidelongError) throw error;
    throw new SidelongError(
      'model_file',
      `${source.name} did not arrive whole. Check your connection and disk space, then try again.`,
    );
  } finally {
    clearTimeout(watchdog);
  }
}

/** Fetches the offered model, or one from a folder, and keeps it if it runs. False if it was cancelled. */
export const install = command(
  z.optional(sourceSchema),
  async (source = OFFERED, { host }): Promise<boolean> => {
    const feature = host.feature('meaning');
    if (source.bytes > MAX_BYTES)
      throw new SidelongError('model_file', `${source.name} is over 600 MB. Choose a smaller model.`);
    if ((await readRecord()) || feature.transfer) return false;
    const transfer = { bytes: 0, totalBytes: source.bytes, abort: new AbortController() };
    feature.transfer = transfer;
    const letSleep = host.stayAwake();
    const ticker = setInterval(() => void host.changed(MEANING_TOPIC), PROGRESS_MS);
    try {
      await fetchFiles(source, transfer);
      const { multilingual } = await feature.engine.tryOut().catch((error: unknown) => {
        const cause = toFailure(error).message.slice(0, 200);
        throw new SidelongError(
          'model_file',
          `${source.name} does not run as a model for sentence embeddings. (${cause})`,
        );
      });
      transfer.abort.signal.throwIfAborted();
      await writeRecord({ version: 1, name: source.name, bytes: transfer.bytes, multilingual });
      return true;
    } catch (error) {
      await deleteModel();
      if (transfer.abort.signal.aborted) return false;
      throw error;
    } finally {
      clearInterval(ticker);
      letSleep();
      feature.transfer = undefined;
      await host.changed(MEANING_TOPIC);
    }
  },
);

/** Cancels the download, or deletes the model. */
export const remove = command(z.void(), async (_, { host }) => {
  const { transfer, engine } = host.feature('meaning');
  if (transfer) return transfer.abort.abort();
  await deleteModel();
  await engine.unload();
  await host.changed(MEANING_TOPIC);
});
