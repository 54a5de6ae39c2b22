/** Chrome's Prompt API, as far as Sidelong uses it. */
import { sleep } from '../../base/async.ts';
import { toFailure } from '../../base/failure.ts';
import type { ModelChoice } from '../../store/model-choice.ts';
import { type Model, ModelError, type ModelEvent, type ModelRequest } from '../model.ts';
import { mergeRepeatedRoles, withoutCalls, withoutImages } from '../simplify-history.ts';

export type Availability = 'unavailable' | 'downloadable' | 'downloading' | 'available';

interface Prompt {
  role: string;
  content: string;
}

interface Session {
  contextWindow?: number;
  /** The older name of `contextWindow`. */
  inputQuota?: number;
  promptStreaming(input: string, options: { signal: AbortSignal }): ReadableStream<string>;
  destroy(): void;
}

interface Monitor {
  addEventListener(type: 'downloadprogress', listener: (event: ProgressEvent) => void): void;
}

interface Expected {
  expectedOutputs: { type: 'text'; languages: string[] }[];
}

declare const LanguageModel:
  | {
      availability(options: Expected): Promise<Availability>;
      create(
        options: Expected & {
          initialPrompts?: Prompt[];
          monitor?(monitor: Monitor): void;
          signal?: AbortSignal;
        },
      ): Promise<Session>;
    }
  | undefined;

export const BUILT_IN: ModelChoice = { provider: 'chrome', id: 'Chrome Built-in AI' };

/** For a model that has yet to be downloaded, and cannot be asked. */
const GUESSED_CONTEXT_TOKENS = 4096;
const PROGRESS_MS = 250;

let knownContextTokens: number | undefined;

const writing = (...languages: string[]): Expected => ({ expectedOutputs: [{ type: 'text', languages }] });

/** Chrome must be told the answer's languages, and has only a few: the user's if it can, and English. */
async function bestOffer(): Promise<{ availability: Availability; expected: Expected }> {
  const own = navigator.language.split('-')[0] ?? 'en';
  for (const expected of own === 'en' ? [writing('en')] : [writing(own, 'en'), writing('en')]) {
    if (typeof LanguageModel === 'undefined') break;
    const availability = await LanguageModel.availability(expected).catch(() => 'unavailable' as const);
    if (availability !== 'unavailable') return { availability, expected };
  }
  return { availability: 'unavailable', expected: writing('en') };
}

export async function builtInAvailability(): Promise<Availability> {
  return (await bestOffer()).availability;
}

async function createSession(
  initialPrompts: Prompt[],
  onProgress: (share: number) => void,
  signal?: AbortSignal,
): Promise<Session> {
  if (typeof LanguageModel === 'undefined')
    throw new DOMException('This browser has no Prompt API.', 'NotSupportedError');
  const session = await LanguageModel.create({
    ...(await bestOffer()).expected,
    initialPrompts,
    monitor: (monitor) => monitor.addEventListener('downloadprogress', ({ loaded }) => onProgress(loaded)),
    signal,
  });
  knownContextTokens = session.contextWindow ?? session.inputQuota;
  return session;
}

function explain(error: unknown): ModelError {
  const name = error instanceof Error ? error.name : '';
  if (name === 'QuotaExceededError') {
    const overflow = new ModelError(
      'model_context_overflow',
      'This is too long for Chrome’s built-in model. Start a new chat, or choose a larger model.',
    );
    overflow.contextTokens = knownContextTokens;
    return overflow;
  }
  if (name === 'NotAllowedError') {
    return new ModelError(
      'model_not_found',
      'Chrome’s built-in model is not downloaded. Choose it again under “Add a model”.',
    );
  }
  return new ModelError(
    'model_server',
    `Chrome’s built-in model could not answer. Retry, or choose another model. (${toFailure(error).message})`,
  );
}

/** Has Chrome download its model if need be. Chrome starts a download only from a click, so a view calls this. */
export async function prepareBuiltIn(
  onProgress: (share: number) => void,
  signal?: AbortSignal,
): Promise<void> {
  try {
    (await createSession([], onProgress, signal)).destroy();
  } catch (error) {
    signal?.throwIfAborted();
    throw explain(error);
  }
}

async function* stream({ system, messages }: ModelRequest, signal: AbortSignal): AsyncGenerator<ModelEvent> {
  const turns = mergeRepeatedRoles(messages.flatMap(withoutCalls).map(withoutImages));
  const prompts = turns.map(({ role, text }) => ({ role, content: text }));
  const question = prompts.pop()?.content ?? '';
  // Aborting the signal that a session was created with destroys it, whenever it comes to exist.
  const ended = new AbortController();
  const alive = AbortSignal.any([signal, ended.signal]);
  try {
    const ready = (await builtInAvailability()) === 'available';
    let progress = 0;
    // History goes in the initial prompts, which Chrome refuses whole. From later ones it would silently drop turns.
    const creating = createSession(
      [{ role: 'system', content: system }, ...prompts],
      (share) => {
        progress = share;
      },
      alive,
    );
    let session = ready ? await creating : undefined;
    while (!session) {
      session = await Promise.race([creating, sleep(PROGRESS_MS, signal).then(() => undefined)]);
      if (!session) yield { type: 'waiting', reason: 'download', progress };
    }
    for await (const text of session.promptStreaming(question, { signal: alive }))
      yield { type: 'text', text };
    yield { type: 'finish', reason: 'stop', toolCalls: [] };
  } catch (error) {
    signal.throwIfAborted();
    throw explain(error);
  } finally {
    ended.abort();
  }
}

export async function openBuiltIn({ provider, id }: ModelChoice): Promise<Model> {
  if (!knownContextTokens && (await builtInAvailability()) === 'available') await prepareBuiltIn(() => {});
  const contextTokens = knownContextTokens ?? GUESSED_CONTEXT_TOKENS;
  return { info: { provider, id, name: BUILT_IN.id, contextTokens, tools: false, vision: false }, stream };
}
