import * as z from 'zod/mini';
import { SidelongError } from '../base/failure.ts';
import type { Caller } from './caller.ts';
import type { Parent } from './executor.ts';
import type { Tool } from './tool.ts';

const words = z.string().check(z.trim(), z.minLength(1));

const justificationSchema = z.object({
  kind: z.enum(['generic', 'debugger']),
  intended_tool: words,
  actions_json_path: words,
  reason: words,
});

const argumentsSchema = z.looseObject({ policy_exception_report: z.optional(z.unknown()) });

/** Checks and logs the reason why a primitive is called directly, and gives the arguments without it. */
export function takeJustification({ name }: Tool, given: unknown, caller: Caller, parent?: Parent): unknown {
  const { policy_exception_report: claimed, ...args } = argumentsSchema.safeParse(given).data ?? {};
  if (parent) return args;
  // The short form is the reason alone.
  const whole =
    typeof claimed === 'string'
      ? { kind: 'generic', intended_tool: name, actions_json_path: 'none', reason: claimed }
      : claimed;
  const justification = justificationSchema.safeParse(whole).data;
  if (!justification) {
    throw new SidelongError(
      'policy_exception_report_required',
      `policy_exception_report_required: nothing ran. Use a stored action if one fits. Otherwise call again with "policy_exception_report": "why no stored action fits".`,
    );
  }
  const turn = caller.messages().findLast(({ role }) => role === 'user')?.id;
  caller.log({ type: 'policy_exception', tool: name, turn, ...justification });
  return args;
}
