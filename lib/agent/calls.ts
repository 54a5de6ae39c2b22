import { untilAborted } from '../base/async.ts';
import { newId } from '../base/id.ts';
import type { ToolPart, ToolResult } from '../chat/transcript.ts';
import type { Caller } from '../tools/caller.ts';
import { executeTool, toResult } from '../tools/executor.ts';
import type { Tool } from '../tools/tool.ts';
import { wireName } from '../tools/wire-name.ts';
import { callerFor } from './budget.ts';
import type { ModelTurn, Turn } from './turn.ts';

const MAX_CALLS_PER_STEP = 32;
const HALTED = { errorCode: 'skipped', text: 'Not run: an earlier call failed.' };

/** Adds a call that Sidelong makes itself. The model gets its result beside the prompt, not as a tool's. */
export function addPrefetched(turn: Turn, name: string, args: object): [index: number, part: ToolPart] {
  const part: ToolPart = {
    type: 'tool',
    step: 0,
    id: newId(),
    name,
    arguments: JSON.stringify(args),
    prefetched: true,
  };
  return [turn.answer.addPart(part), part];
}

/**
 * Runs the calls among the answer's parts from `from` on, in order, and gives them with their results. An
 * earlier call with no result was cut short by Stop or a crash, and is never run again.
 */
export async function answerCalls(
  turn: ModelTurn,
  tools: Map<string, Tool>,
  from: number,
): Promise<ToolPart[]> {
  const answered: ToolPart[] = [];
  let halted: ToolResult | undefined;
  for (const [index, part] of turn.answer.read().parts.entries()) {
    if (index < from || part.type !== 'tool') continue;
    const tool = tools.get(wireName(part.name)) ?? (await findUnoffered(turn, part.name));
    const call = { ...part, name: tool?.name ?? part.name };
    turn.answer.setPart(index, call);
    // Stored first, so that after a crash the transcript shows a call that may have run.
    await turn.answer.save();
    const result = skipped(answered) ?? halted ?? (await resultOf(callerFor(turn), tool, call));
    // The calls that follow a step on a page count on it.
    if (result.errorCode && tool?.justify) halted ??= HALTED;
    recordResult(turn, index, call, result);
    answered.push({ ...call, result });
  }
  return answered;
}

/** A model may know of a tool from a map or an error without having loaded it. */
async function findUnoffered(turn: ModelTurn, name: string): Promise<Tool | undefined> {
  const { findTool } = await import('../tools/toolbox.ts');
  return untilAborted(findTool(name, callerFor(turn)), turn.signal);
}

export function wasDenied(calls: ToolPart[]): boolean {
  return calls.some(({ result }) => result?.errorCode === 'denied');
}

export function skipped(earlier: ToolPart[]): ToolResult | undefined {
  if (wasDenied(earlier)) return { errorCode: 'skipped', text: 'Not run: the user denied an earlier call.' };
  if (earlier.length < MAX_CALLS_PER_STEP) return undefined;
  return { errorCode: 'skipped', text: `Not run: a step may make at most ${MAX_CALLS_PER_STEP} calls.` };
}

export async function runCall(
  turn: ModelTurn,
  tool: Tool | undefined,
  index: number,
  part: ToolPart,
): Promise<ToolResult> {
  const result = await resultOf(callerFor(turn), tool, part);
  recordResult(turn, index, part, result);
  return result;
}

export function recordResult({ answer }: Turn, index: number, part: ToolPart, result: ToolResult): void {
  answer.setPart(index, { ...part, result });
  if (result.source && !result.source.passages[0]?.from) answer.amend({ linkBase: result.source.url });
}

export async function resultOf(caller: Caller, tool: Tool | undefined, part: ToolPart): Promise<ToolResult> {
  const refuse = (errorCode: string, text: string): ToolResult => {
    caller.log({ type: 'error', code: errorCode, message: text });
    return { errorCode, text };
  };
  if (!tool) return refuse('unknown_tool', `There is no tool named ${part.name}.`);
  let args: unknown;
  try {
    args = JSON.parse(part.arguments.trim() || '{}');
  } catch {
    return refuse(
      'invalid_input',
      'The arguments were cut off or are not valid JSON, so nothing ran. Send the call again.',
    );
  }
  return toResult(await executeTool(tool, args, caller), caller);
}
