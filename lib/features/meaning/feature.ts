import type { Remote } from '../../base/calls.ts';
import type { Features } from '../../host/feature.ts';
import type { Likeness } from '../reading/index.ts';
import { readRecord } from './stored-model.ts';

/** Between two batches the progress shows, and Stop takes effect. */
const BATCH = 16;

type Engine = Remote<typeof import('./engine.ts')>;

/** A model on its way. */
export interface Transfer {
  bytes: number;
  totalBytes: number;
  abort: AbortController;
}

declare module '../../host/feature.ts' {
  interface Features {
    meaning: FeatureWith<typeof import('./commands.ts')> & { engine: Engine; transfer?: Transfer };
  }
}

/** Search by meaning, with a small model on the device. Until the user fetches one, it does nothing. */
export function meaning(engine: Engine): Features['meaning'] {
  const likeness: Likeness = async (question, texts, { signal, onProgress }) => {
    const record = await readRecord();
    if (!record) return undefined;
    // Its word lists would slow each wake of the worker.
    const { isEnglish } = await import('../../base/search/function-words.ts');
    if (!record.multilingual && !isEnglish(texts.slice(0, 50).join(' '))) return undefined;
    const scores: number[] = [];
    while (scores.length < texts.length) {
      signal?.throwIfAborted();
      onProgress?.(scores.length / texts.length);
      scores.push(...(await engine.compare(question, texts.slice(scores.length, scores.length + BATCH))));
    }
    return scores;
  };
  return { name: 'meaning', engine, likeness, commands: () => import('./commands.ts') };
}
