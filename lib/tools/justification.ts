import * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import type { Caller } from './executor.ts';
import { logEvent } from './log.ts';
import type { Tool, ToolContext } from './tool.ts';

const words = z.string().check(z.trim(), z.minLength(1));

const reportSchema = z.object({
  kind: z.enum(['generic', 'debugger']),
  intended_tool: words,
  actions_json_path: words,
  reason: words,
});

const argumentsSchema = z.looseObject({ policy_exception_report: z.optional(z.unknown()) });

/** Checks and logs the reason why a primitive is called directly, and gives the arguments without it. */
export function takeReport({ name }: Tool, given: unknown, context: ToolContext, caller?: Caller): unknown {
  const { policy_exception_report: claimed, ...args } = argumentsSchema.safeParse(given).data ?? {};
  if (caller) return args;
  const report = reportSchema.safeParse(claimed).data;
  if (!report) {
    throw new SidelongError(
      'policy_exception_report_required',
      `policy_exception_report_required: nothing ran. Use a stored action if one fits. Otherwise call again with "policy_exception_report": {"kind": "generic", "intended_tool": "${name}", "actions_json_path": "none", "reason": "why no stored action fits"}.`,
    );
  }
  const turn = context.thread.state.conversation.messages.findLast(({ role }) => role === 'user')?.id;
  logEvent(context, { type: 'policy_exception', tool: name, turn, ...report });
  return args;
}
