import { attempt } from '../base/failure.ts';
import type { ToolResult } from '../chat/transcript.ts';
import { isOwnTab, targetTab } from '../tools/caller.ts';
import { executeTool, toResult } from '../tools/executor.ts';
import type { Tool } from '../tools/tool.ts';
import { TurnRecord } from '../tools/turn-record.ts';
import { callerFor } from './budget.ts';
import { addPrefetched, recordResult } from './calls.ts';
import type { ModelTurn } from './turn.ts';

const GLANCE_MS = 5000;

interface Options {
  withinMs?: number;
  keep?(result: ToolResult): boolean;
}

/**
 * Looks at the user's own page before the model has asked to. A look that fails, is slow or is not worth its
 * tokens leaves no trace in the answer.
 */
export async function glance(
  turn: ModelTurn,
  tool: Tool,
  args: object,
  { withinMs = GLANCE_MS, keep }: Options = {},
): Promise<void> {
  const record = Object.assign(new TurnRecord(), { workTabId: turn.record.workTabId });
  const signal = AbortSignal.any([turn.signal, AbortSignal.timeout(withinMs)]);
  const caller = { ...callerFor(turn), record, signal };
  const outcome = await attempt(async () =>
    isOwnTab(await targetTab(caller), caller)
      ? toResult(await executeTool(tool, args, caller), caller)
      : undefined,
  );
  turn.signal.throwIfAborted();
  turn.answer.setActivity(undefined);
  const result = outcome.ok ? outcome.value : undefined;
  if (!result || result.errorCode || keep?.(result) === false) return;
  turn.record.note(result);
  recordResult(turn, ...addPrefetched(turn, tool.name, args), result);
}
