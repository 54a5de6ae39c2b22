/**
 * Runs models in wllama. It needs a document, so in the extension it lives in the offscreen one, and its
 * exports take and return only JSON: an answer is started, then pulled event by event.
 */
import { type ChatCompletionParams, Wllama } from '@wllama/wllama';
import { serial, untilAborted } from '../../base/async.ts';
import { toFailure } from '../../base/failure.ts';
import { withCallsInText } from '../adapters/calls-in-text.ts';
import { toChatMessages, toChatTools } from '../adapters/chat-messages.ts';
import { readChatStream } from '../adapters/chat-stream.ts';
import { ModelError, type ModelEvent, type ModelRequest } from '../model.ts';
import { readModel } from './model-files.ts';

const IDLE_MS = 5 * 60_000;
/** An answer that nobody pulls for this long has lost its host. */
const ABANDONED_MS = 30_000;

export interface WllamaCall {
  id: string;
  /** Tells a file from an earlier one of the same name. */
  savedAt: number;
  contextTokens: number;
  thinking: boolean;
  request: ModelRequest;
}

interface Answer {
  events: ReadableStreamDefaultReader<ModelEvent>;
  abort: AbortController;
  abandoned: ReturnType<typeof setTimeout>;
}

/** One model is loaded at a time, and it writes one answer at a time. */
const inTurn = serial();
const answers = new Map<string, Answer>();
let loaded: { key: string; wllama: Wllama } | undefined;
let idle: ReturnType<typeof setTimeout> | undefined;

const ignore = (): void => {};

async function release(): Promise<void> {
  const wllama = loaded?.wllama;
  loaded = undefined;
  await wllama?.exit();
}

async function load({ id, contextTokens }: WllamaCall, signal: AbortSignal): Promise<Wllama> {
  await release();
  // The build points wllama at its files. It uses threads and WebGPU by itself where they exist.
  const wllama = new Wllama(
    { default: 'wllama.wasm' },
    { logger: { debug: ignore, log: ignore, warn: ignore, error: ignore } },
  );
  try {
    const settings = { n_ctx: contextTokens, n_parallel: 1, jinja: true };
    await untilAborted(wllama.loadModel([await readModel(id)], settings), signal);
    if (!wllama.getLoadedContextInfo().has_chat) throw new Error('It is damaged, or not a chat model');
  } catch (error) {
    await wllama.exit();
    const cause = toFailure(error).message.slice(0, 200);
    throw new ModelError(
      'model_server',
      `${id} could not be loaded. Try a smaller model or context, or delete this one and add it again. (${cause})`,
    );
  }
  return wllama;
}

async function write(
  call: WllamaCall,
  emit: (event: ModelEvent) => void,
  signal: AbortSignal,
): Promise<void> {
  const { id, savedAt, contextTokens, request, thinking } = call;
  const key = JSON.stringify([id, savedAt, contextTokens]);
  if (loaded?.key !== key) {
    emit({ type: 'waiting', reason: 'load' });
    loaded = { key, wllama: await load(call, signal) };
  }
  const { wllama } = loaded;
  // A template that knows no tools drops them without a word, and the model would never get the page.
  if (request.tools.length && !wllama.getChatTemplate()?.includes('tools')) {
    throw new ModelError('model_no_tools', `${id} cannot use tools.`);
  }
  // wllama hands these to llama-server as they are, but declares narrower types than that accepts.
  const body = {
    messages: toChatMessages(request),
    tools: toChatTools(request.tools),
    stream_options: { include_usage: true },
  } as ChatCompletionParams;
  try {
    const chunks = await wllama.createChatCompletion({
      ...body,
      max_tokens: request.maxOutputTokens,
      chat_template_kwargs: { enable_thinking: thinking },
      abortSignal: signal,
      stream: true,
    });
    for await (const event of withCallsInText(readChatStream(chunks), request.tools)) emit(event);
  } catch (error) {
    signal.throwIfAborted();
    const { message } = toFailure(error);
    if (/context size/.test(message)) {
      throw new ModelError(
        'model_context_overflow',
        `This is too long for ${id}. Start a new chat, or raise its context in Settings. (${message})`,
      );
    }
    // It may have crashed, and would then never answer again.
    await release();
    throw new ModelError(
      'model_server',
      `${id} failed. Retry, or choose a smaller model. (${message.slice(0, 200)})`,
    );
  }
}

export function start(answerId: string, call: WllamaCall): void {
  const abort = new AbortController();
  const events = new ReadableStream<ModelEvent>({
    start: (queue) =>
      void inTurn(async () => {
        clearTimeout(idle);
        try {
          abort.signal.throwIfAborted();
          await write(call, (event) => queue.enqueue(event), abort.signal);
          queue.close();
        } catch (error) {
          queue.error(error);
        }
        idle = setTimeout(() => inTurn(release), IDLE_MS);
      }),
  });
  answers.set(answerId, {
    events: events.getReader(),
    abort,
    abandoned: setTimeout(stop, ABANDONED_MS, answerId),
  });
}

/** Null at the end. */
export async function next(answerId: string): Promise<ModelEvent | null> {
  const answer = answers.get(answerId);
  if (!answer) throw new ModelError('model_cut_off', 'The model was restarted half-way. Retry to ask again.');
  clearTimeout(answer.abandoned);
  try {
    return (await answer.events.read()).value ?? null;
  } finally {
    answer.abandoned = setTimeout(stop, ABANDONED_MS, answerId);
  }
}

export function stop(answerId: string): void {
  answers.get(answerId)?.abort.abort();
  answers.delete(answerId);
}
