import { SidelongError, toFailure } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { ToolResult } from '../chat/transcript.ts';
import { boundResult } from './bound.ts';
import { FrameError } from './frame-error.ts';
import { logEvent } from './log.ts';
import { assertReadable } from './never-read.ts';
import { targetTab } from './target-tab.ts';
import { TimeLimit } from './time-limit.ts';
import type { CallStep, Effect, Tool, ToolContext, ToolOutput } from './tool.ts';
import { noteOrigins, turnRecord } from './turn-record.ts';

/** The call of which another is a step. */
export interface Caller {
  limit: TimeLimit;
  /** What the user allowed it to do. */
  effect?: Effect;
  depth: number;
}

const MAX_DEPTH = 4;

function failedResult(error: unknown): ToolResult {
  const { code, message } = toFailure(error);
  return { text: message, errorCode: code, frameOrigins: error instanceof FrameError ? ['frame'] : [] };
}

/** Every tool call goes through here. A failure becomes a result that the model can read; only Stop throws. */
export async function executeTool(tool: Tool, args: unknown, context: ToolContext): Promise<ToolResult> {
  const output = await logged(tool, args, context);
  const { origins, frameOrigins } = turnRecord(context);
  // All that the turn has seen: a result that is later replaced must not take its origin with it.
  return {
    ...boundResult(output, context.budgetTokens),
    origins: [...origins],
    frameOrigins: [...frameOrigins],
  };
}

/** The same for the bridge, whose agent has its own way with large results and so gets them unbounded. */
export function executeWhole(tool: Tool, args: unknown, context: ToolContext): Promise<ToolOutput> {
  return logged(tool, args, context);
}

async function logged(tool: Tool, args: unknown, context: ToolContext, caller?: Caller): Promise<ToolOutput> {
  const started = Date.now();
  const output = await perform(tool, args, context, caller).catch(failedResult);
  noteOrigins(context, output);
  logEvent(context, {
    type: caller ? 'workflow' : 'tool',
    name: tool.name,
    input: args,
    output,
    ms: Date.now() - started,
  });
  context.signal.throwIfAborted();
  return output;
}

async function perform(
  tool: Tool,
  given: unknown,
  context: ToolContext,
  caller?: Caller,
): Promise<ToolOutput> {
  const limit = new TimeLimit(tool, caller?.limit ?? context);
  try {
    const args = tool.needsReport
      ? (await import('./justification.ts')).takeReport(tool, given, context, caller)
      : given;
    const { effect, pauseAt, run } = await limit
      .watch(() => tool.plan(args, context))
      .catch(async (error: unknown) => {
        // A target that is missing or has changed is described in the page's own words.
        noteOrigins(context, { origins: [originOf((await targetTab(context)).url)] });
        throw error;
      });
    if (pauseAt !== undefined) await (await import('./ask.ts')).pause(pauseAt, context, limit);
    const stepContext = { ...context, isStep: true, pinnedTabId: effect?.tab?.id ?? context.pinnedTabId };
    const callStep = stepsOf(stepContext, { limit, effect, depth: (caller?.depth ?? 0) + 1 });
    const start = (): Promise<ToolOutput> => limit.watch(() => run(limit.signal, callStep));
    if (!effect) return await start();

    if (effect.tab) await assertReadable(context.host, effect.tab.url);
    if (!onlyReadsOwnPage(effect, context)) {
      const { runGuarded } = await import('./guarded.ts');
      return await runGuarded({ name: tool.name, effect, context, limit, caller }, start);
    }
    noteOrigins(context, { origins: [originOf(context.tab.url)], frameOrigins: [effect.frameOrigin] });
    return await start();
  } finally {
    limit.end();
  }
}

/** The common case, which needs no permission and so loads none of that code. */
function onlyReadsOwnPage({ access, tab, sends, consequential }: Effect, context: ToolContext): boolean {
  const own = tab?.id === context.tab.id && originOf(tab.url) === originOf(context.tab.url);
  return own && access === 'read' && !sends && !consequential;
}

function stepsOf(context: ToolContext, caller: Caller): CallStep {
  return async (name, args) => {
    caller.limit.signal.throwIfAborted();
    if (caller.depth > MAX_DEPTH) {
      throw new SidelongError('invalid_input', `Tools may call one another only ${MAX_DEPTH} deep.`);
    }
    const tool = await (await import('./toolbox.ts')).findTool(name, context);
    if (!tool) throw new SidelongError('capability_unavailable', `There is no tool named ${name}.`);
    const { value, errorCode, text } = await logged(tool, args, context, caller);
    if (!errorCode) return value;
    const error = new SidelongError(errorCode, text);
    // A workflow may be written to carry on after a failed step. A refusal is not its to skip.
    if (errorCode === 'denied') caller.limit.abort(error);
    throw error;
  };
}
