import { attempt, SidelongError, toFailure } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { ToolResult } from '../chat/transcript.ts';
import { parseArguments } from './arguments.ts';
import { boundDetails, boundResult } from './bound.ts';
import { type Caller, isOwnTab } from './caller.ts';
import type { Effect } from './effect.ts';
import { FrameError } from './frame-error.ts';
import { assertReadable } from './never-read.ts';
import { runOf } from './run.ts';
import { TimeLimit } from './time-limit.ts';
import type { PlannedCall, Run, Tool, ToolOutput } from './tool.ts';

/** The call of which another is a step. */
export interface Parent {
  limit: TimeLimit;
  /** What the user allowed it to do. */
  effect?: Effect;
  /** A tab that its page opened, and in which it goes on. */
  openedTabId?: number;
  /** The table that one of its steps has kept. */
  sheet?: string;
  depth: number;
}

const MAX_DEPTH = 4;

function failedOutput(error: unknown): ToolOutput {
  const { code, message } = toFailure(error);
  return { content: message, errorCode: code, frameOrigins: error instanceof FrameError ? ['frame'] : [] };
}

/** An output as the transcript keeps it. It names all that the turn has seen, since a result may later be replaced. */
export function toResult(output: ToolOutput, caller: Caller): ToolResult {
  return {
    ...boundResult(output, caller.budgetTokens),
    ...caller.record.seen(),
    ...(output.errorCode && { details: boundDetails(output, caller.budgetTokens) }),
  };
}

/** Every tool call goes through here. A failure becomes an output that its caller can read; only Stop throws. */
export async function executeTool(
  tool: Tool,
  args: unknown,
  caller: Caller,
  parent?: Parent,
): Promise<ToolOutput> {
  const started = Date.now();
  const output = await perform(tool, args, caller, parent).catch(failedOutput);
  caller.record.note(output);
  caller.log({
    type: parent ? 'workflow' : 'tool',
    name: tool.name,
    input: args,
    output,
    ms: Date.now() - started,
  });
  caller.signal.throwIfAborted();
  return output;
}

async function perform(tool: Tool, given: unknown, caller: Caller, parent?: Parent): Promise<ToolOutput> {
  const limit = new TimeLimit(tool, parent?.limit ?? caller);
  let callStep: Run['call'] | undefined;
  const run = runOf(caller, {
    signal: limit.signal,
    isStep: parent !== undefined,
    call: (...step) => callStep?.(...step) ?? Promise.reject(new Error('A plan may not call a tool.')),
    ask: async (question) => (await import('./ask.ts')).ask(question, caller.pinned?.id, caller, limit),
    authorize: async (effect) =>
      (await import('./authorize.ts')).authorize({ name: tool.name, effect, caller, limit }),
  });
  try {
    const args = tool.justify
      ? (await import('./justification.ts')).takeJustification(tool, given, caller, parent)
      : given;
    const planned = await limit
      .watch(() => tool.plan(parseArguments(tool, args), run))
      .catch(async (error: unknown) => {
        // A target that is missing or has changed is described in the page's own words.
        await attempt(async () => caller.record.note({ origins: [originOf((await run.tab()).url)] }));
        throw error;
      });
    const { effect } = planned;
    const start = async (): Promise<ToolOutput> => {
      const own: Parent = { limit, effect, depth: (parent?.depth ?? 0) + 1 };
      callStep = stepsOf({ ...caller, pinned: effect?.tab ?? caller.pinned }, own);
      const output = await limit.watch(() => watched(planned, caller, limit.signal));
      return own.sheet ? { ...output, sheet: own.sheet } : output;
    };
    if (!effect) return await start();
    if (effect.tab) await assertReadable(caller.host, effect.tab.url);
    if (!onlyReadsOwnPage(effect, caller)) {
      const { runGuarded } = await import('./guarded.ts');
      return await runGuarded({ name: tool.name, effect, caller, limit, parent }, start);
    }
    caller.record.note({
      origins: [effect.tab && originOf(effect.tab.url)],
      frameOrigins: [effect.frameOrigin],
    });
    return await start();
  } finally {
    limit.end();
  }
}

async function watched(
  { effect, sight, run }: PlannedCall,
  caller: Caller,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const watching = caller.host.features.map((feature) =>
    feature.watch?.({ effect, sight, caller }).catch(() => undefined),
  );
  const afterwards = await Promise.all(watching);
  signal.throwIfAborted();
  const output = await run();
  for (const after of afterwards) await attempt(() => after?.());
  return output;
}

/** The common case, which needs no permission and so loads none of that code. */
function onlyReadsOwnPage({ access, tab, sends, consequential }: Effect, caller: Caller): boolean {
  return isOwnTab(tab, caller) && access === 'read' && !sends && !consequential;
}

function stepsOf(own: Caller, parent: Parent): Run['call'] {
  return async (name, args, inTab) => {
    const caller = inTab ? { ...own, pinned: inTab } : own;
    parent.openedTabId = inTab?.id;
    parent.limit.signal.throwIfAborted();
    if (parent.depth > MAX_DEPTH) {
      throw new SidelongError('invalid_input', `Tools may call one another only ${MAX_DEPTH} deep.`);
    }
    const tool = await (await import('./toolbox.ts')).findTool(name, caller);
    if (!tool) throw new SidelongError('capability_unavailable', `There is no tool named ${name}.`);
    const { details, errorCode, content = '', sheet } = await executeTool(tool, args, caller, parent);
    parent.sheet = sheet ?? parent.sheet;
    if (!errorCode) return details;
    const error = new SidelongError(errorCode, content);
    // A workflow may be written to carry on after a failed step. A refusal is not its to skip.
    if (errorCode === 'denied') parent.limit.abort(error);
    throw error;
  };
}
