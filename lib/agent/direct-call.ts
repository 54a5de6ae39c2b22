import { SidelongError } from '../base/failure.ts';
import type { Prompt } from '../chat/transcript.ts';
import { boundDetails } from '../tools/bound.ts';
import { executeTool, toResult } from '../tools/executor.ts';
import { findTool } from '../tools/toolbox.ts';
import { addPrefetched, recordResult } from './calls.ts';
import type { Turn } from './turn.ts';

/** No model waits for the result, but one may be asked about it later. */
const BUDGET_TOKENS = 8000;

/** Runs one tool for the user, with no model. */
export async function callDirectly(turn: Turn, call: NonNullable<Prompt['call']>): Promise<void> {
  const caller = { ...turn, budgetTokens: BUDGET_TOKENS };
  const tool = await findTool(call.name, caller);
  if (!tool) throw new SidelongError('unknown_tool', `There is no tool named ${call.name} on this page.`);
  const [index, part] = addPrefetched(turn, tool.name, call.arguments);
  await turn.answer.save();
  const output = await executeTool(tool, call.arguments, caller);
  recordResult(turn, index, part, {
    ...toResult(output, caller),
    details: boundDetails(output, BUDGET_TOKENS),
  });
}
