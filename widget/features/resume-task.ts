import { sleep } from '../../lib/base/async.ts';
import { parseJson } from '../../lib/base/json.ts';
import type { Part, ToolPart, ToolResult } from '../../lib/chat/transcript.ts';
import { checkAction } from '../../lib/features/site-maps/tools/check-action.ts';
import { type SiteAccess, siteAccessOf } from '../../lib/features/site-maps/tools/site-access.ts';
import type { CommandContext } from '../../lib/host/command.ts';
import type { Host } from '../../lib/host/host.ts';
import { keepWorkTab } from '../../lib/host/question-tab.ts';
import { retryLast } from '../../lib/host/run.ts';
import { threadCaller } from '../../lib/host/thread-caller.ts';
import { setStanding } from '../../lib/tools/allowed-tabs.ts';
import { anyObject } from '../../lib/tools/arguments.ts';
import { boundDetails } from '../../lib/tools/bound.ts';
import { executeTool, toResult } from '../../lib/tools/executor.ts';
import type { Tool } from '../../lib/tools/tool.ts';
import { findTool } from '../../lib/tools/toolbox.ts';
import { takenUp } from '../between-pages/resume-answer.ts';
import type { WidgetContext } from './context.ts';
import { taskNoteSchema } from './task-note.ts';

const BUDGET_TOKENS = 4000;
const CHECKS = 5;
const CHECK_PAUSE_MS = 1000;
const NOT_RUN = { errorCode: 'skipped', text: 'Not run: an earlier call loaded another page.' };

function checkTool(access: SiteAccess, askedAt: string): Tool {
  return {
    name: 'actions.site',
    description: '',
    args: anyObject,
    plan: async (args, run) => {
      const tab = await run.tab();
      return {
        effect: { access: 'read', tab, summary: 'Read the page' },
        run: () => checkAction(access, args, askedAt, tab, run),
      };
    },
  };
}

/** What came of the call, by what this page shows: a stored action's own check, or else the outline. */
async function resultHere(
  context: CommandContext,
  call: ToolPart,
  askedAt: string,
  signal: AbortSignal,
): Promise<ToolResult> {
  const { host, tab } = context;
  const caller = { ...threadCaller(context, signal), budgetTokens: BUDGET_TOKENS };
  await (await (await host.feature('acting').driver()).primitives(tab, [])).settle(signal);
  if (call.name !== 'actions.site') {
    const snapshot = await findTool('page.snapshot', caller);
    const seen = snapshot && toResult(await executeTool(snapshot, {}, caller), caller);
    return { ...seen, text: `It led to a page load.\n${seen?.text ?? ''}` };
  }
  const check = checkTool(await siteAccessOf(host), askedAt);
  for (let checks = 1; ; checks++) {
    const output = await executeTool(check, parseJson(call.arguments), caller);
    if (output.errorCode !== 'state_postcondition_failed' || checks === CHECKS)
      return { ...toResult(output, caller), details: boundDetails(output, BUDGET_TOKENS) };
    await sleep(CHECK_PAUSE_MS, signal);
  }
}

/** Goes on with the task whose own step loaded this page. Nothing is done twice. */
export async function resumeTask(
  host: Host,
  { session, lifetime, notes, open }: WidgetContext,
): Promise<void> {
  const note = taskNoteSchema.parse(notes.arrived.task);
  await session;
  const context = await takenUp(host);
  const { tab, thread } = context;
  const { messages } = thread.state.conversation;
  const [prompt, answer] = messages.slice(-2);
  if (prompt?.role !== 'user' || answer?.role !== 'assistant') return;
  const call = answer.parts.filter((part) => part.type === 'tool').find(({ result }) => !result);
  if (call?.id !== note.callId) return;

  void open();
  const result = await resultHere(context, call, note.url, lifetime);
  // The visitor may have asked something else meanwhile.
  if (thread.controller || thread.state.conversation.messages.at(-1)?.id !== answer.id) return;
  const parts = answer.parts.map(
    (part): Part =>
      part.type === 'tool' && !part.result ? { ...part, result: part === call ? result : NOT_RUN } : part,
  );
  const status = prompt.call ? 'done' : answer.status;
  await thread.commit({
    type: 'messages',
    from: messages.length - 1,
    messages: [{ ...answer, parts, status }],
  });
  if (prompt.call) return;
  if (note.yeses.length) await setStanding(host, tab, 'allowed');
  await keepWorkTab(context, prompt.id, tab.id);
  await retryLast(context, { yeses: new Map(note.yeses) });
}
