import type * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { validate } from '../../../base/validate.ts';
import { parametersOf } from '../../../tools/parameters.ts';
import type { PlannedCall, Tool, ToolContext, ToolOutput } from '../../../tools/tool.ts';
import { withoutNulls } from '../primitives/catalog.ts';

export type ActingTool = Tool & { core?: true };

interface Spec<Args> extends Pick<ActingTool, 'name' | 'description' | 'core' | 'timeoutMs' | 'needsReport'> {
  args: z.ZodMiniType<Args>;
  plan(args: Args, context: ToolContext): Promise<PlannedCall>;
}

const TEXT = { type: 'string' };
const REPORT_FIELDS = {
  kind: { ...TEXT, enum: ['generic', 'debugger'] },
  intended_tool: TEXT,
  actions_json_path: TEXT,
  reason: TEXT,
};
const REPORT = { type: 'object', properties: REPORT_FIELDS, required: Object.keys(REPORT_FIELDS) };

function withReport({ properties, required, ...rest }: Record<string, unknown>): Record<string, unknown> {
  return {
    ...rest,
    properties: Object.assign({}, properties, { policy_exception_report: REPORT }),
    required: [required ?? [], 'policy_exception_report'].flat(),
  };
}

/** A tool whose arguments are checked by, and described from, one schema. */
export function defineTool<Args>({ args, plan, needsReport = true, ...tool }: Spec<Args>): ActingTool {
  return {
    ...tool,
    needsReport,
    // Most tools are never shown, and a workflow looks one up for every step.
    get parameters(): Record<string, unknown> {
      return needsReport ? withReport(parametersOf(args)) : parametersOf(args);
    },
    plan: async (given, context) =>
      plan(validate(args, withoutNulls(given), `arguments for ${tool.name}`), context),
  };
}

/** A result that the model gets as JSON, and a calling workflow as it is. */
export function output(value: unknown, more?: Partial<ToolOutput>): ToolOutput {
  return { text: '', value, untrusted: true, ...more };
}

export function need<Ability>(ability: Ability | undefined, lacking: 'extension' | 'debugger'): Ability {
  if (ability) return ability;
  throw new SidelongError(
    'capability_unavailable',
    lacking === 'debugger'
      ? 'This needs the debugger build of the Sidelong extension, which `npm run build:debugger` makes.'
      : 'A page cannot do this. It needs the Sidelong extension.',
  );
}
