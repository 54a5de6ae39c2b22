import { SidelongError } from '../common/failure.ts';
import { newId } from '../common/id.ts';
import type { ToolPart, ToolResult } from '../session/transcript.ts';
import { executeTool, failedResult } from '../tools/executor.ts';
import type { Tool } from '../tools/tool.ts';
import { wireName } from '../tools/wire-name.ts';
import { toolContext } from './budget.ts';
import type { ModelTurn, Turn } from './turn.ts';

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

export function prefetch(turn: ModelTurn, tool: Tool, args: object): Promise<ToolResult> {
  return runCall(turn, tool, ...addPrefetched(turn, tool.name, args));
}

/** Runs the calls of the model's latest step, in order. False if it made none. */
export async function answerCalls(turn: ModelTurn, tools: Map<string, Tool>): Promise<boolean> {
  const { parts } = turn.answer.read();
  const step = parts.at(-1)?.step;
  let called = false;
  for (const [index, part] of parts.entries()) {
    if (part.type !== 'tool' || part.step !== step || part.result) continue;
    // Stored first, so that after a crash the transcript shows a call that may have run.
    await turn.answer.save();
    await runCall(turn, tools.get(wireName(part.name)), index, part);
    called = true;
  }
  return called;
}

export async function runCall(
  turn: ModelTurn,
  tool: Tool | undefined,
  index: number,
  part: ToolPart,
): Promise<ToolResult> {
  const result = await resultOf(turn, tool, part);
  recordResult(turn, index, part, result);
  return result;
}

export function recordResult({ answer }: Turn, index: number, part: ToolPart, result: ToolResult): void {
  answer.setPart(index, { ...part, result });
  if (result.source) answer.amend({ linkBase: result.source.url });
}

async function resultOf(turn: ModelTurn, tool: Tool | undefined, part: ToolPart): Promise<ToolResult> {
  if (!tool) return failedResult(new SidelongError('unknown_tool', `There is no tool named ${part.name}.`));
  let args: unknown;
  try {
    args = JSON.parse(part.arguments.trim() || '{}');
  } catch {
    const message = 'The arguments were cut off or are not valid JSON, so nothing ran. Send the call again.';
    return failedResult(new SidelongError('invalid_input', message));
  }
  return executeTool(tool, args, toolContext(turn));
}
