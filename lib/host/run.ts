import { runTurn } from '../agent/run-turn.ts';
import { untilAborted } from '../base/async.ts';
import { toFailure } from '../base/failure.ts';
import { newId } from '../base/id.ts';
import { checkRoom } from '../chat/prompt-limits.ts';
import type { QueuedPrompt } from '../chat/state.ts';
import type { AssistantMessage, Prompt, UserMessage } from '../chat/transcript.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import type { TurnRecord } from '../tools/turn-record.ts';
import { AnswerWriter } from './answer-writer.ts';
import type { CommandContext } from './command.ts';
import { concludes, ifUnfinished, throughLastCall } from './earlier-answer.ts';
import { enqueue } from './enqueue.ts';
import { type Arrival, keepWorkTab, placeQuestion } from './question-tab.ts';
import { dequeue } from './queue.ts';
import { threadCaller } from './thread-caller.ts';

const MAX_TITLE_CHARS = 80;

/** What a run takes over from one that a page load ended. */
interface CarriedOn {
  yeses?: TurnRecord['yeses'];
  /** The earlier answer's readings stay, since their page is gone. */
  hasRead?: boolean;
}

interface Start extends CarriedOn {
  prompt: UserMessage;
  /** The prompt's place in the transcript. Whatever follows it is replaced. */
  index: number;
  /** The answer that this run tries again. */
  earlier?: AssistantMessage;
  arrival: Arrival;
}

/** How a run ended. */
type Ending = Pick<AssistantMessage, 'status' | 'failure'>;

function userMessage({ id, prompt, page }: QueuedPrompt): UserMessage {
  return { ...prompt, role: 'user', id, at: Date.now(), page };
}

function askLast(message: QueuedPrompt, context: CommandContext, arrival: Arrival): Promise<void> {
  const index = context.thread.state.conversation.messages.length;
  return start(
    { ...context, tab: message.tab ?? context.tab },
    { prompt: userMessage(message), index, arrival },
  );
}

/** Starts a turn, or queues it behind the one that is running. Resolves once the prompt is safe. */
export async function submit(prompt: Prompt, context: CommandContext): Promise<void> {
  const { host, tab, thread } = context;
  const message = { id: newId(), prompt, page: { url: tab.url, title: tab.title }, tab };
  checkRoom(thread.state, prompt);
  const live = host.liveBeside(tab);
  if (live) return live.say(prompt, tab);
  if (!thread.controller) return askLast(message, context, 'sent');
  await enqueue(host, thread, message);
  thread.question.reply({ choice: 'no' });
  // The answer may have ended while the message was being stored.
  const last = thread.state.conversation.messages.at(-1);
  if (last?.role === 'assistant' && last.status === 'done') await resumeQueue(context);
}

/** Asks about `page` at that place in the transcript, in place of whatever follows it. */
export function askAt(
  index: number,
  prompt: Prompt,
  page: UserMessage['page'],
  context: CommandContext,
): Promise<void> {
  return start(context, { prompt: userMessage({ id: newId(), prompt, page }), index, arrival: 'again' });
}

/** Asks the first message that waits. It leaves the queue only once it is in the transcript. */
export async function resumeQueue(context: CommandContext): Promise<void> {
  const { host, thread } = context;
  const [next] = thread.state.queue;
  if (!next || thread.controller) return;
  await askLast(next, context, next.tab ? 'queued' : 'again');
  await dequeue(host, thread, next.id);
}

export async function retryLast(context: CommandContext, carried?: CarriedOn): Promise<void> {
  const { messages } = context.thread.state.conversation;
  const [prompt, earlier] = messages.slice(-2);
  if (context.thread.controller || prompt?.role !== 'user' || earlier?.role !== 'assistant') return;
  await start(context, { prompt, index: messages.length - 2, earlier, arrival: 'again', ...carried });
}

async function start(context: CommandContext, given: Start): Promise<void> {
  const { host, thread } = context;
  const { prompt, index, earlier } = given;
  const controller = new AbortController();
  thread.controller = controller;
  const sleepAgain = host.stayAwake();
  const answer: AssistantMessage = {
    role: 'assistant',
    id: newId(),
    at: Date.now(),
    parts: throughLastCall(earlier?.parts ?? [], given.hasRead),
    status: 'streaming',
    linkBase: prompt.page.url,
    summary: earlier?.summary,
    usage: earlier?.usage && { ...earlier.usage, contextTokens: 0 },
  };
  const replaced = thread.state.conversation.messages.slice(index);
  if (replaced.length)
    thread.ifUnfinished = (messages) =>
      messages.at(-1)?.id === answer.id ? ifUnfinished(messages, replaced, earlier) : messages;
  await thread.commit(
    { type: 'run', run: {} },
    {
      type: 'info',
      info: { updatedAt: answer.at, title: thread.state.conversation.title || titleOf(prompt) },
    },
    { type: 'messages', from: index, messages: [prompt, answer] },
  );
  const writer = new AnswerWriter(thread, answer.id);
  void write(context, given, writer, controller.signal)
    .then((ending) => finish(context, given, writer, ending))
    .finally(sleepAgain);
}

async function write(
  context: CommandContext,
  { prompt, earlier, arrival, yeses = new Map(), hasRead }: Start,
  answer: AnswerWriter,
  signal: AbortSignal,
): Promise<Ending> {
  const { host, thread } = context;
  try {
    const { tab, workTabId } = await placeQuestion(context, prompt, arrival);
    const chosen = prompt.call ? undefined : await host.chosenModel();
    if (chosen) handTo(chosen.choice, answer, earlier);
    const model = chosen && (await untilAborted(host.openModel(chosen.choice, chosen.access), signal));
    const hasQueue = (): boolean => thread.state.queue.length > 0;
    const turn = {
      ...threadCaller({ host, thread, tab }, signal),
      hooks: host.features,
      prompt,
      answer,
      hasRead,
      hasQueue,
      keepWorkTab: (tabId: number) => keepWorkTab(context, prompt.id, tabId),
    };
    thread.record = Object.assign(turn.record, { workTabId, yeses });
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

/** A turn whose one reading failed ends with no words, and no failure of its own. */
function failureOfReading({ parts }: AssistantMessage): Ending['failure'] {
  const last = parts.at(-1);
  const result = last?.type === 'tool' ? last.result : undefined;
  return result?.errorCode ? { code: result.errorCode, message: result.text } : undefined;
}

async function finish(
  context: CommandContext,
  { prompt, index, earlier }: Start,
  writer: AnswerWriter,
  ending: Ending,
): Promise<void> {
  const { host, thread } = context;
  thread.question.reply({ choice: 'no' });
  const answer = writer.read();
  const unread = earlier && concludes(earlier) && ending.status === 'done' && failureOfReading(answer);
  const end: Ending = unread ? { status: 'failed', failure: unread } : ending;
  const { status } = end;
  const stands =
    status !== 'failed' && (concludes(answer) || (status === 'done' && Boolean(earlier || prompt.call)));
  const { messages } = thread.state.conversation;
  const restored = stands ? undefined : thread.ifUnfinished?.(messages);
  thread.ifUnfinished = undefined;
  if (restored) thread.apply({ type: 'messages', from: index, messages: restored.slice(index) });
  await writer.end(end);
  thread.controller = undefined;

  // After Stop or a failure the queue waits for the user, who would not want more of the same.
  const resumed = status === 'done' && resumeQueue(context);
  // A queue that goes on must not look paused while its next message is being stored.
  if (!thread.controller) thread.apply({ type: 'run', run: null });
  await resumed;
  await host.changed('history');
}

export function titleOf({ intent, page, text, attachments, documents }: UserMessage): string {
  const words =
    (intent && page.title) || text.trim() || (attachments?.[0]?.name ?? documents?.[0]?.title ?? '');
  return [...words.slice(0, 4 * MAX_TITLE_CHARS).replace(/\s+/g, ' ')].slice(0, MAX_TITLE_CHARS).join('');
}
