import type { Watcher } from '../../../lib/features/reading/content/content.ts';
import { contentScript } from '../../chrome/content-script.ts';
import { unlessSlow } from '../../chrome/frames.ts';
import type { ReaderScript } from './reader.content.ts';

const PROGRESS_MS = 400;

export const reader = contentScript<ReaderScript>('reader');

/** A page's script and the offscreen document cannot call the worker, so it asks how far they have come. */
export function withProgress<Result>(
  work: Promise<Result>,
  ask: () => Promise<number | undefined>,
  { onProgress }: Watcher,
): Promise<Result> {
  let isWorking = true;
  const asking = setInterval(async () => {
    const share = await unlessSlow(ask(), PROGRESS_MS);
    if (isWorking && share) onProgress?.(share);
  }, PROGRESS_MS);
  return work.finally(() => {
    isWorking = false;
    clearInterval(asking);
  });
}
