import { runTurn } from '../agent/run-turn.ts';
import { untilAborted } from '../base/async.ts';
import { toFailure } from '../base/failure.ts';
import { newId } from '../base/id.ts';
import { checkRoom } from '../chat/prompt-limits.ts';
import type { QueuedPrompt } from '../chat/state.ts';
import type { AssistantMessage, Part, Prompt, UserMessage } from '../chat/transcript.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import { AnswerWriter } from './answer-writer.ts';
import type { CommandContext } from './command.ts';
import { dequeue, enqueue } from './queue.ts';
import { threadCaller } from './thread-caller.ts';

const MAX_TITLE_CHARS = 80;

interface Start {
  prompt: UserMessage;
  /** The prompt's place in the transcript. Whatever follows it is replaced. */
  index: number;
  /** The answer that this run tries again. */
  earlier?: AssistantMessage;
}

/** How a run ended. */
type Ending = Pick<AssistantMessage, 'status' | 'failure'>;

function sent(prompt: Prompt, { tab }: CommandContext): QueuedPrompt {
  return { id: newId(), prompt, page: { url: tab.url, title: tab.title }, tab };
}

function ask({ id, prompt, page }: QueuedPrompt, index: number, context: CommandContext): Promise<void> {
  return start(context, { prompt: { ...prompt, role: 'user', id, at: Date.now(), page }, index });
}

/** Starts a turn, or queues it behind the one that is running. Resolves once the prompt is safe. */
export async function submit(prompt: Prompt, context: CommandContext): Promise<void> {
  const { host, tab, thread } = context;
  const message = sent(prompt, context);
  checkRoom(thread.state, prompt);
  const live = host.liveBeside(tab);
  if (live) return live.say(prompt, tab);
  if (!thread.controller) return ask(message, thread.state.conversation.messages.length, context);
  await enqueue(host, thread, message);
  thread.question.reply({ choice: 'no' });
  // The answer may have ended while the message was being stored.
  const last = thread.state.conversation.messages.at(-1);
  if (last?.role === 'assistant' && last.status === 'done') await resumeQueue(context);
}

/** Asks at that place in the transcript, in place of whatever follows it. */
export function askAt(index: number, prompt: Prompt, context: CommandContext): Promise<void> {
  return ask(sent(prompt, context), index, context);
}

/** Asks the first message that waits. It leaves the queue only once it is in the transcript. */
export async function resumeQueue(context: CommandContext): Promise<void> {
  const { host, thread } = context;
  const [next] = thread.state.queue;
  if (!next || thread.controller) return;
  await ask(next, thread.state.conversation.messages.length, { ...context, tab: next.tab ?? context.tab });
  await dequeue(host, thread, next.id);
}

export async function retryLast(context: CommandContext): Promise<void> {
  const { messages } = context.thread.state.conversation;
  const [prompt, earlier] = messages.slice(-2);
  if (context.thread.controller || prompt?.role !== 'user' || earlier?.role !== 'assistant') return;
  await start(context, { prompt, index: messages.length - 2, earlier });
}

async function start(context: CommandContext, { prompt, index, earlier }: Start): Promise<void> {
  const { host, thread } = context;
  const controller = new AbortController();
  thread.controller = controller;
  const sleepAgain = host.stayAwake();
  const answer: AssistantMessage = {
    role: 'assistant',
    id: newId(),
    at: Date.now(),
    parts: throughLastCall(earlier?.parts ?? []),
    status: 'streaming',
    linkBase: prompt.page.url,
    summary: earlier?.summary,
    usage: earlier?.usage && { ...earlier.usage, contextTokens: 0 },
  };
  await thread.commit(
    { type: 'run', run: {} },
    {
      type: 'info',
      info: { updatedAt: answer.at, title: thread.state.conversation.title || titleOf(prompt) },
    },
    { type: 'messages', from: index, messages: [prompt, answer] },
  );
  const writer = new AnswerWriter(thread, answer.id);
  void write(context, { prompt, earlier }, writer, controller.signal)
    .then((ending) => finish(context, writer, ending, earlier))
    .finally(sleepAgain);
}

async function write(
  { host, thread, tab }: CommandContext,
  { prompt, earlier }: Omit<Start, 'index'>,
  answer: AnswerWriter,
  signal: AbortSignal,
): Promise<Ending> {
  try {
    const chosen = prompt.call ? undefined : await host.chosenModel();
    if (chosen) handTo(chosen.choice, answer, earlier);
    const model = chosen && (await untilAborted(host.openModel(chosen.choice, chosen.access), signal));
    const hasQueue = (): boolean => thread.state.queue.length > 0;
    const turn = {
      ...threadCaller({ host, thread, tab }, signal),
      hooks: host.features,
      prompt,
      answer,
      hasQueue,
    };
    // A summary of the page makes one request only.
    if (model && !prompt.intent && thread.state.conversation.messages.length > 2) {
      await (await import('../agent/compact.ts')).compact({ ...turn, model });
    }
    await runTurn({ ...turn, model });
    return { status: 'done' };
  } catch (error) {
    return signal.aborted ? { status: 'stopped' } : { status: 'failed', failure: toFailure(error) };
  }
}

/** Names the answer's model. What another one signed in an earlier try is dropped, since only it can read that. */
function handTo({ provider, id }: ModelChoice, answer: AnswerWriter, earlier?: AssistantMessage): void {
  answer.amend({ model: { provider, id } });
  if (!earlier || (earlier.model?.provider === provider && earlier.model.id === id)) return;
  answer.amend({ parts: answer.read().parts.filter(({ type }) => type !== 'replay') });
}

async function finish(
  context: CommandContext,
  answer: AnswerWriter,
  ending: Ending,
  earlier?: AssistantMessage,
): Promise<void> {
  const { host, thread } = context;
  const { status } = ending;
  const { parts } = answer.read();
  // A retry that got nowhere must not cost the user what the first try had written.
  if (earlier && status !== 'done' && progressOf(parts) <= progressOf(throughLastCall(earlier.parts))) {
    answer.amend({ parts: earlier.parts, ...(earlier.model && { model: earlier.model }) });
  }
  thread.question.reply({ choice: 'no' });
  await answer.end(ending);
  thread.controller = undefined;

  // After Stop or a failure the queue waits for the user, who would not want more of the same.
  const resumed = status === 'done' && resumeQueue(context);
  // A queue that goes on must not look paused while its next message is being stored.
  if (!thread.controller) thread.apply({ type: 'run', run: null });
  await resumed;
  await host.changed('history');
}

function progressOf(parts: Part[]): number {
  return parts.filter((part) => part.type === 'text' || isModelCall(part)).length;
}

function isModelCall(part: Part): boolean {
  return part.type === 'tool' && !part.prefetched;
}

/** A retry goes on after the model's last tool call, so that no action happens twice. */
function throughLastCall(parts: Part[]): Part[] {
  return parts.slice(0, parts.findLastIndex(isModelCall) + 1);
}

export function titleOf({ intent, page, text, attachments, documents }: UserMessage): string {
  const words =
    (intent && page.title) || text.trim() || (attachments?.[0]?.name ?? documents?.[0]?.title ?? '');
  return [...words.slice(0, 4 * MAX_TITLE_CHARS).replace(/\s+/g, ' ')].slice(0, MAX_TITLE_CHARS).join('');
}
