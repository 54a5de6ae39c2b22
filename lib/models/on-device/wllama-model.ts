import { sleep, untilAborted } from '../../base/async.ts';
import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import type { ModelChoice } from '../../store/model-choice.ts';
import { type Model, ModelError, type ModelEvent, type ModelInfo, type ModelRequest } from '../model.ts';
import { repairHistory } from '../repair-history.ts';
import { mergeRepeatedRoles, withoutCalls, withoutImages } from '../simplify-history.ts';
import { download, downloads } from './downloads.ts';
import { findStored } from './model-files.ts';
import { DEFAULT_CONTEXT_TOKENS, findOffered, nameOfFile } from './offered.ts';
import type * as engine from './wllama-engine.ts';
import { refuseNewer } from './write-model.ts';

type Engine = typeof engine;

/** The engine's methods, called directly or in another context. */
export type WllamaEngine = {
  [Name in keyof Engine]: (
    ...args: Parameters<Engine[Name]>
  ) => ReturnType<Engine[Name]> | Promise<Awaited<ReturnType<Engine[Name]>>>;
};

const PROGRESS_MS = 250;

/** A browser may clear its storage, so a model that was there when it was chosen may be gone. */
async function* ensureStored(id: string, signal: AbortSignal): AsyncGenerator<ModelEvent> {
  const stored = await findStored(id);
  if (stored?.complete) return;
  refuseNewer(stored);
  const url = stored?.url ?? findOffered(id)?.url;
  if (!url)
    throw new ModelError(
      'model_not_found',
      `${id} is no longer stored in this browser. Add it again in Settings.`,
    );
  const ours = !downloads.has(id);
  const job = download(id, url);
  try {
    let finished: unknown;
    while (finished === undefined) {
      yield { type: 'waiting', reason: 'download', progress: job.totalBytes && job.bytes / job.totalBytes };
      finished = await Promise.race([job.done, sleep(PROGRESS_MS, signal)]);
    }
    if (!finished)
      throw new ModelError('model_not_found', `The download of ${id} is paused. Retry to resume it.`);
  } finally {
    if (ours) job.pause();
  }
}

/** A failure keeps its code between contexts, but not its class, which the agent goes by. */
function revive(error: unknown): unknown {
  if (!(error instanceof SidelongError)) return error;
  if (error.code !== 'model_context_overflow' && error.code !== 'model_no_tools') return error;
  const revived = new ModelError(error.code, error.message);
  revived.contextTokens = Number(/context size \((\d+)/.exec(error.message)?.[1]) || undefined;
  return revived;
}

/** Opening costs nothing: the engine and the model load with the first request. */
export function openWllama(choice: ModelChoice, loadEngine: () => Promise<WllamaEngine>): Model {
  const { id, provider, contextTokens = DEFAULT_CONTEXT_TOKENS } = choice;
  const info: ModelInfo = { provider, id, name: nameOfFile(id), contextTokens, vision: false };

  async function* stream(asked: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
    yield* ensureStored(id, signal);
    const savedAt = (await findStored(id))?.savedAt ?? 0;
    const history = repairHistory(asked.messages).map(withoutImages);
    const messages = mergeRepeatedRoles(asked.tools.length ? history : history.flatMap(withoutCalls));
    const thinking = choice.thinking !== undefined && choice.thinking !== 'off';
    const wllama = await loadEngine();
    const answerId = newId();
    await wllama.start(answerId, { id, savedAt, contextTokens, thinking, request: { ...asked, messages } });
    try {
      for (;;) {
        const event = await untilAborted(wllama.next(answerId), signal);
        if (!event) return;
        yield event;
      }
    } catch (error) {
      throw revive(error);
    } finally {
      await wllama.stop(answerId);
    }
  }

  return { info, stream };
}
