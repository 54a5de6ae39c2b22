import { SidelongError } from '../../common/failure.ts';
import { samePage } from '../../common/url.ts';
import type { PageContent } from '../../page/content.ts';
import type { ToolPart, ToolResult } from '../../session/transcript.ts';
import { executeTool } from '../../tools/executor.ts';
import type { Tool } from '../../tools/tool.ts';
import { addPrefetched, recordResult, runCall } from '../calls.ts';
import type { ModelTurn, Turn } from '../turn.ts';
import { addedTo, addedTool } from './added.ts';
import { excerpt } from './excerpt.ts';
import { activeTabTool, type Present } from './read-tool.ts';

export const MAX_QUERY_CHARS = 1000;

/** The arguments of a reading: of something that the user added, or with no id, of the page in front. */
export interface Target {
  id?: string;
  query?: string;
}

/** A tool call and its place among the answer's parts. */
export type Call = [index: number, part: ToolPart];

function toolNamed(name: string, present: Present): Tool | undefined {
  return [activeTabTool(present), addedTool(present)].find((tool) => tool.name === name);
}

function toolFor({ id }: Target, present: Present): Tool {
  return id ? addedTool(present) : activeTabTool(present);
}

export function addCall(turn: Turn, target: Target): Call {
  return addPrefetched(turn, toolFor(target, excerpt).name, target);
}

/**
 * What a prompt is about. Tabs are added to the page in front; a file or a selection stands in its place.
 * Tabs and files stay the subject of later prompts, until the user adds others or moves to another page.
 */
export function targets({ thread, prompt }: Turn): Target[] {
  const all = addedTo(thread).filter(({ kind, promptId }) => kind !== 'selection' || promptId === prompt.id);
  const latest = all.filter(({ promptId }) => promptId === all.at(-1)?.promptId);
  const adder = thread.state.conversation.messages.find(({ id }) => id === latest[0]?.promptId);
  if (adder?.role !== 'user' || !samePage(adder.page.url, prompt.page.url)) return [{}];
  const withPage = adder !== prompt || latest.some(({ kind }) => kind === 'tab');
  return [...(withPage ? [{}] : []), ...latest.map(({ id }) => ({ id }))];
}

/** Runs the calls in an equal share each of the room that is left, so a short text leaves more to the next. */
async function share(turn: ModelTurn, calls: Call[]): Promise<void> {
  for (const [at, [index, part]] of calls.entries()) {
    const present: Present = (content, request) =>
      excerpt(content, { ...request, budgetTokens: request.budgetTokens / (calls.length - at) });
    await runCall(turn, toolNamed(part.name, present), index, part);
  }
}

/** Reads those of the targets that this answer has not read yet. */
export function readTargets(turn: ModelTurn, wanted: Target[]): Promise<void> {
  const made = turn.answer
    .read()
    .parts.map((part) => part.type === 'tool' && part.prefetched && part.arguments);
  const fresh = wanted.filter((target) => !made.includes(JSON.stringify(target)));
  return share(
    turn,
    fresh.map((target) => addCall(turn, target)),
  );
}

/** Reads what the prompt is about, searching for its words where that does not fit whole. */
export function readForQuestion(turn: ModelTurn): Promise<void> {
  const query = turn.prompt.text.slice(0, MAX_QUERY_CHARS);
  return readTargets(
    turn,
    targets(turn).map((target) => ({ ...target, query })),
  );
}

/** Repeats this answer's readings, to fit a context that turned out smaller. */
export function readAgain(turn: ModelTurn): Promise<void> {
  const calls = [...turn.answer.read().parts.entries()].flatMap(([index, part]): Call[] =>
    part.type === 'tool' && toolNamed(part.name, excerpt) ? [[index, { ...part, result: undefined }]] : [],
  );
  for (const call of calls) turn.answer.setPart(...call);
  return share(turn, calls);
}

/**
 * Reads all of a target through the executor, and leaves the call open for the caller to present it.
 * A failure is recorded as the call's result.
 */
export async function readWhole(turn: Turn, target: Target, call: Call): Promise<PageContent | undefined> {
  let content: PageContent | undefined;
  const keep = (whole: PageContent): ToolResult => {
    content = whole;
    return { text: `Read ${whole.passages.length} passages.` };
  };
  const { host, thread, tab, signal } = turn;
  const context = { host, thread, tab, signal, budgetTokens: Number.POSITIVE_INFINITY };
  const result = await executeTool(toolFor(target, keep), target, context);
  if (!result.errorCode) return content;
  recordResult(turn, ...call, result);
  return undefined;
}

/** What Summarize is about. A retry from another page must not summarize that one instead. */
export function summaryTarget(turn: Turn): Target {
  const { prompt, tab, thread } = turn;
  const added = addedTo(thread).find(({ promptId }) => promptId === prompt.id);
  if (added) return { id: added.id };
  if (samePage(prompt.page.url, tab.url)) return {};
  throw new SidelongError(
    'page_changed',
    `The tab has moved on from “${prompt.page.title}”. Go back to it and retry, or summarize this page.`,
  );
}
