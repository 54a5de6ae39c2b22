import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import { type JsonObject, textOf } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import { validate } from '../../base/validate.ts';
import type { Host } from '../../host/host.ts';
import { parseArguments } from '../../tools/arguments.ts';
import type { Caller } from '../../tools/caller.ts';
import { type Tool, type ToolInfo, withNeeds } from '../../tools/tool.ts';
import { findTool, pageTools } from '../../tools/toolbox.ts';
import { siteTool } from '../site-maps/index.ts';
import { workspaceOf } from '../workspace/index.ts';
import type { CallerIn } from './call-queue.ts';
import { CALL_PAGE_TOOL } from './catalog.ts';
import { withoutRefusedSubjects } from './log-tool.ts';
import { targetSchema } from './routing.ts';
import { BRIDGE_TOOLS, type BridgeNeeds, chooseTabTool } from './tools.ts';

const WHOLE_LIST_BYTES = 16_000_000;
const MAX_TIMEOUT_MS = 600_000;

export type Parts = Pick<BridgeNeeds, 'router' | 'agent' | 'storage'> & { host: Host };

/** What the executor needs for a call. */
interface Resolved {
  tool: Tool | undefined;
  args: unknown;
  caller: Caller;
}

const limitSchema = z.object({ timeout_ms: z.nullish(z.number().check(z.gte(1), z.lte(MAX_TIMEOUT_MS))) });

async function toolNamed(
  { name, justify }: ToolInfo,
  caller: Caller,
  { host, ...parts }: Parts,
): Promise<Tool | undefined> {
  const own = BRIDGE_TOOLS.find((tool) => tool.name === name);
  if (own) {
    const { reader } = host.feature('reading');
    return withNeeds(own, {
      ...parts,
      reader,
      workspace: await workspaceOf(host),
      pageTools: () => pageTools(caller),
    });
  }
  const tool = await findTool(name, caller);
  return tool && { ...(name === 'runtime.session.log' ? withoutRefusedSubjects(tool) : tool), justify };
}

/** Finds the tab and the tool that a call from the bridge means. */
export async function resolveCall(
  info: ToolInfo,
  given: JsonObject,
  parts: Parts,
  callerIn: CallerIn,
): Promise<Resolved> {
  const { name, tabless, justify } = info;
  const { host, router } = parts;
  const unwanted = ['target_runtime_id', 'target_url_contains', !justify && 'policy_exception_report'];
  const args = Object.fromEntries(Object.entries(given).filter(([field]) => !unwanted.includes(field)));
  let tab: Tab | undefined;
  if (name === chooseTabTool.name)
    tab = await router.tabToChoose(textOf(args.runtime_id), textOf(args.url_contains));
  else if (!tabless) tab = await router.route(parseArguments({ name, args: targetSchema }, given));
  const caller = callerIn(tab);

  if (name === CALL_PAGE_TOOL.name) {
    // The page's own tool, so that grants and the log know it by the same name as in the chat.
    const call = parseArguments(CALL_PAGE_TOOL, args);
    const tool = (await pageTools(caller)).find((each) => each.name === call.name);
    if (!tool) throw new SidelongError('unknown_tool', `The page has no tool named ${call.name}.`);
    return { tool, args: call.arguments, caller };
  }
  if (tab && name === 'browser.claimed_tabs.activate') router.choose(tab);
  // Chrome photographs only the tab in front.
  if (tab && name === 'browser.screenshot')
    await (await host.feature('acting').driver()).browser?.activate(tab);
  const tool = await toolNamed(info, caller, parts);
  if (!tool || name !== siteTool.name) return { tool, args, caller };
  // The chat's list is cut to a model's context. Here a long one goes to a file.
  if (args.mode === 'list' && !args.query) args.max_bytes ??= WHOLE_LIST_BYTES;
  return {
    tool: { ...tool, timeoutMs: validate(limitSchema, args, 'arguments').timeout_ms ?? tool.timeoutMs },
    args,
    caller,
  };
}
