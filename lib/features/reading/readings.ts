import { addPrefetched, recordResult, runCall } from '../../agent/calls.ts';
import type { ModelTurn, Turn } from '../../agent/turn.ts';
import { originOf } from '../../base/site.ts';
import { samePage } from '../../base/url.ts';
import type { ToolPart, ToolResult } from '../../chat/transcript.ts';
import { targetTab } from '../../tools/caller.ts';
import { executeTool, toResult } from '../../tools/executor.ts';
import type { Tool } from '../../tools/tool.ts';
import { addedTo, addedTool } from './added.ts';
import type { PageContent } from './content/content.ts';
import { excerpt } from './passages/excerpt.ts';
import { framesOf } from './passages/present.ts';
import { activeTabTool, type Present, READ_ACTIVE_TAB, type Sources } from './read-tool.ts';

export const MAX_QUERY_CHARS = 1000;

export type ReadingTurn = Turn & { sources: Sources };
export type ModelReadingTurn = ReadingTurn & ModelTurn;

/** The arguments of a reading: of something that the user added, or with no id, of the page. */
export interface Target {
  id?: string;
  query?: string;
}

/** A tool call and its place among the answer's parts. */
type Call = [index: number, part: ToolPart];

function toolNamed(turn: ReadingTurn, name: string, present: Present): Tool | undefined {
  return [activeTabTool(turn.sources, present), addedTool(turn.sources, present)].find(
    (tool) => tool.name === name,
  );
}

function toolFor(turn: ReadingTurn, { id }: Target, present: Present): Tool {
  return id ? addedTool(turn.sources, present) : activeTabTool(turn.sources, present);
}

function addCall(turn: ReadingTurn, target: Target): Call {
  return addPrefetched(turn, toolFor(turn, target, excerpt).name, target);
}

/**
 * What a prompt is about. Tabs are added to the page in front; a file or a selection stands in its place.
 * Tabs and files stay the subject of later prompts, until the user adds others or moves to another page.
 */
export function targets({ messages, prompt }: ReadingTurn): Target[] {
  const all = addedTo(messages()).filter(
    ({ kind, promptId }) => kind !== 'selection' || promptId === prompt.id,
  );
  const latest = all.filter(({ promptId }) => promptId === all.at(-1)?.promptId);
  const adder = messages().find(({ id }) => id === latest[0]?.promptId);
  if (adder?.role !== 'user' || !samePage(adder.page.url, prompt.page.url)) return [{}];
  const withPage = adder !== prompt || latest.some(({ kind }) => kind === 'tab');
  return [...(withPage ? [{}] : []), ...latest.map(({ id }) => ({ id }))];
}

/** Runs the calls in an equal share each of the room that is left, so a short text leaves more to the next. */
async function share(turn: ModelReadingTurn, calls: Call[]): Promise<void> {
  for (const [at, [index, part]] of calls.entries()) {
    const present: Present = (content, request) =>
      excerpt(content, { ...request, budgetTokens: request.budgetTokens / (calls.length - at) });
    await runCall(turn, toolNamed(turn, part.name, present), index, part);
  }
}

/** Reads those of the targets that this answer has not read yet. */
export function readTargets(turn: ModelReadingTurn, wanted: Target[]): Promise<void> {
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
export function readForQuestion(turn: ModelReadingTurn): Promise<void> {
  const query = turn.prompt.text.slice(0, MAX_QUERY_CHARS);
  return readTargets(
    turn,
    targets(turn).map((target) => ({ ...target, query })),
  );
}

/** Repeats this answer's readings, to fit a context that turned out smaller. A page that was left cannot be read again. */
export async function readAgain(turn: ModelReadingTurn): Promise<void> {
  const tab = await targetTab(turn).catch(() => undefined);
  const isRepeatable = ({ name, result }: ToolPart): boolean =>
    result?.source !== undefined &&
    toolNamed(turn, name, excerpt) !== undefined &&
    (name !== READ_ACTIVE_TAB || samePage(result.source.url, tab?.url ?? ''));
  const calls = [...turn.answer.read().parts.entries()].flatMap(([index, part]): Call[] =>
    part.type === 'tool' && isRepeatable(part) ? [[index, { ...part, result: undefined }]] : [],
  );
  for (const call of calls) turn.answer.setPart(...call);
  return share(turn, calls);
}

/** All of a target's content, from a call that has no result yet. */
export interface WholeReading {
  content: PageContent;
  /** Sets the call's result, or with none takes it back. */
  record(result?: ToolResult): void;
}

/** Reads through the executor, for a caller that presents the content itself. A failure becomes the call's result. */
export async function readWhole(turn: ReadingTurn, target: Target): Promise<WholeReading | undefined> {
  let content: PageContent | undefined;
  const keep = (whole: PageContent): ToolResult => {
    content = whole;
    const text = `Read ${whole.passages.length} passages.`;
    return { text, origins: [originOf(whole.url)], ...framesOf(whole) };
  };
  const [index, part] = addCall(turn, target);
  const caller = { ...turn, budgetTokens: Number.POSITIVE_INFINITY };
  const outcome = toResult(await executeTool(toolFor(turn, target, keep), target, caller), caller);
  const { origins, frameOrigins } = outcome;
  const record = (result?: ToolResult): void =>
    result
      ? recordResult(turn, index, part, { ...result, origins, frameOrigins })
      : turn.answer.setPart(index, part);
  if (content && !outcome.errorCode) return { content, record };
  record(outcome);
  return undefined;
}

/** What Summarize is about. */
export function summaryTarget({ prompt, messages }: ReadingTurn): Target {
  const added = addedTo(messages()).find(({ promptId }) => promptId === prompt.id);
  return added ? { id: added.id } : {};
}
