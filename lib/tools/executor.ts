import { untilAborted } from '../common/async.ts';
import { SidelongError, toFailure } from '../common/failure.ts';
import type { ToolResult } from '../session/transcript.ts';
import type { Tool, ToolContext } from './tool.ts';
import { wireName } from './wire-name.ts';

const DEFAULT_TIMEOUT_MS = 60_000;

export function failedResult(error: unknown): ToolResult {
  const { code, message } = toFailure(error);
  return { text: message, errorCode: code };
}

/** Every tool call goes through here. A failure becomes a result that the model can read; only Stop throws. */
export async function executeTool(tool: Tool, args: unknown, context: ToolContext): Promise<ToolResult> {
  try {
    const call = await withinTime(tool, context.signal, () => tool.plan(args, context));
    const { value: _, ...result } = await withinTime(tool, context.signal, (signal) =>
      call.run(signal, (name, input) => callStep(name, input, { ...context, signal })),
    );
    return result;
  } catch (error) {
    context.signal.throwIfAborted();
    return failedResult(error);
  }
}

async function callStep(name: string, args: unknown, context: ToolContext): Promise<unknown> {
  const { listTools } = await import('./toolbox.ts');
  const tool = (await listTools(context)).get(wireName(name));
  if (!tool) throw new SidelongError('capability_unavailable', `There is no tool named ${name}.`);
  const call = await tool.plan(args, context);
  const output = await call.run(context.signal, (step, input) => callStep(step, input, context));
  if (output.errorCode) throw new SidelongError(output.errorCode, output.text);
  return output.value;
}

async function withinTime<T>(
  tool: Tool,
  stop: AbortSignal,
  work: (signal: AbortSignal) => Promise<T>,
): Promise<T> {
  stop.throwIfAborted();
  const ms = tool.timeoutMs ?? DEFAULT_TIMEOUT_MS;
  const deadline = new AbortController();
  const timer = setTimeout(
    () => deadline.abort(new SidelongError('timeout', `${tool.name} did not finish within ${ms / 1000} s.`)),
    ms,
  );
  const signal = AbortSignal.any([stop, deadline.signal]);
  try {
    return await untilAborted(work(signal), signal);
  } finally {
    clearTimeout(timer);
  }
}
