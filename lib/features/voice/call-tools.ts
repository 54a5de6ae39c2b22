import type { RealtimeFunctionTool } from 'openai/resources/realtime/realtime';
import { resultOf, skipped } from '../../agent/calls.ts';
import type { ToolPart, ToolResult } from '../../chat/transcript.ts';
import { logInThread, threadCaller } from '../../host/thread-caller.ts';
import { standingOf } from '../../tools/allowed-tabs.ts';
import type { Caller } from '../../tools/caller.ts';
import { specsOf } from '../../tools/specs.ts';
import { findTool, listTools } from '../../tools/toolbox.ts';
import type { ToolAnswer } from './call/protocol.ts';
import { answerIdOf } from './exchanges.ts';
import type { LiveCall } from './live-call.ts';

/** A result stays in the call's context, and each later response is charged for it. */
const RESULT_TOKENS = 8000;

const NO_TAB = {
  code: 'tab_not_allowed',
  message:
    'The tab of this call is closed, has left its site or is not allowed. Press Use this tab on the page that it should use.',
};
const ELSEWHERE =
  "(This concerns the call's tab, in the background. The user is looking at another, and can press Use this tab there.)";

/** The turn in which each call last ran a tool. */
const lastTurns = new WeakMap<LiveCall, string>();

/** The call's tab as it is now, if it is still allowed. No other takes its place unasked. */
async function aim(call: LiveCall): Promise<{ caller: Caller; inFront: boolean } | undefined> {
  const { host, thread, signal, record } = call;
  const tab = await host.tabs.get(call.tab.id);
  if (!tab || (await standingOf(host, tab)) !== 'allowed') return undefined;
  const front = await host.tabs
    .front((await call.access.focusedWindow?.()) ?? tab.windowId)
    .catch(() => undefined);
  await call.aimAt(tab);
  const caller = {
    ...threadCaller({ host, thread, tab }, signal),
    record,
    pinned: tab,
    keepWorkTab: async (id: number) => call.aimAt((await host.tabs.get(id)) ?? tab),
    budgetTokens: RESULT_TOKENS,
  };
  return { caller, inFront: tab.id === front?.id };
}

export async function offerTools(call: LiveCall): Promise<RealtimeFunctionTool[] | null> {
  const aimed = await aim(call);
  if (!aimed) return null;
  const tools = await listTools(aimed.caller);
  // The session's instructions stay while its tools change, so a tool's own go with the first that has them.
  const guides = Array.from(tools.values(), ({ instructions }) => instructions);
  return (await specsOf(tools)).map(({ description, ...spec }, at) => ({
    type: 'function',
    ...spec,
    description:
      guides[at] && guides.indexOf(guides[at]) === at ? `${description}\n${guides[at]}` : description,
  }));
}

/** The calls that the same response made before this one. */
function callsBefore({ thread }: LiveCall, exchangeId: string, { step }: ToolPart): ToolPart[] {
  const answer = thread.state.conversation.messages.findLast(({ id }) => id === answerIdOf(exchangeId));
  const parts = answer?.role === 'assistant' ? answer.parts : [];
  return parts.flatMap((part) => (part.type === 'tool' && part.step === step && part.result ? part : []));
}

export async function runTool(call: LiveCall, exchangeId: string, part: ToolPart): Promise<ToolAnswer> {
  // A yes covers one turn of the user's, not the whole call.
  if (lastTurns.get(call) !== exchangeId) call.record.withdrawYeses();
  lastTurns.set(call, exchangeId);

  const aimed = await aim(call);
  if (!aimed) {
    logInThread(call, { type: 'error', ...NO_TAB });
    return { name: part.name, result: { errorCode: NO_TAB.code, text: NO_TAB.message } };
  }
  const { caller, inFront } = aimed;
  const tool = (await listTools(caller)).get(part.name) ?? (await findTool(part.name, caller));
  const result: ToolResult =
    skipped(callsBefore(call, exchangeId, part)) ?? (await resultOf(caller, tool, part));
  return {
    name: tool?.name ?? part.name,
    result: inFront ? result : { ...result, text: `${result.text}\n${ELSEWHERE}` },
  };
}
