import * as z from 'zod/mini';
import type { JsonObject } from '../../base/json.ts';
import type { Tab } from '../../base/tabs.ts';
import { type PlannedCall, parseArguments, type Tool, type ToolContext } from '../../tools/tool.ts';
import { actingTools } from '../acting/tools/acting-tools.ts';
import { siteTool } from '../site-maps/tools/site-tool.ts';
import { readFileTool } from '../site-maps/tools/storage-tools.ts';
import type { AgentControl } from './agent-control.ts';
import type { ContextFor } from './call-queue.ts';
import { isExemptFromReport, isTabless, REPORT } from './catalog.ts';
import { planImport } from './import-bundle.ts';
import { discreetLog } from './log-tool.ts';
import { findPageTool, planFileList, planRead, planToolList } from './page-tools.ts';
import { type Router, targetSchema } from './routing.ts';
import type { StorageSync } from './storage-sync.ts';

const WHOLE_LIST_BYTES = 16_000_000;
const MAX_TIMEOUT_MS = 600_000;

export interface Services {
  router: Router;
  agent: AgentControl;
  storage: StorageSync;
}

/** What the executor needs for a call. */
interface Resolved {
  tool: Tool | undefined;
  args: unknown;
  context: ToolContext;
}

const choiceSchema = z.object({ runtime_id: z.optional(z.string()), url_contains: z.optional(z.string()) });
const limitSchema = z.object({ timeout_ms: z.optional(z.number().check(z.gte(1), z.lte(MAX_TIMEOUT_MS))) });

/** A tool that only the bridge has. The catalog describes it. */
function own(name: string, plan: () => PlannedCall | Promise<PlannedCall>): Tool {
  return { name, description: '', parameters: {}, plan: async () => plan() };
}

async function primitive(name: string, { host }: ToolContext): Promise<Tool | undefined> {
  const hands = await host.platform.hands?.();
  const tool = hands && actingTools(hands, host).find((each) => each.name === name);
  return tool && isExemptFromReport(name) ? { ...tool, needsReport: false } : tool;
}

async function toolInTab(
  name: string,
  args: JsonObject,
  tab: Tab,
  context: ToolContext,
  { agent }: Services,
): Promise<Tool | undefined> {
  const access = await context.host.platform.siteMaps?.();
  switch (name) {
    case 'actions.site': {
      const tool = access && siteTool(access, tab.url, '');
      return tool && { ...tool, timeoutMs: parseArguments(limitSchema, args).timeout_ms ?? tool.timeoutMs };
    }
    case 'storage.read_file':
      return access && readFileTool(access.actions.source);
    case 'storage.list':
      return own(name, () => planFileList(tab, context));
    case 'page.read':
      return own(name, () => planRead(tab, args, context));
    case 'page.tools.list':
      return own(name, () => planToolList(tab, context));
    case 'runtime.agent.start':
      return own(name, () => agent.planStart(tab, context));
    case 'runtime.agent.user_message':
      return own(name, () => agent.planMessage(tab, args, context));
    case 'runtime.agent.stop':
      return own(name, () => agent.planStop(tab, context));
    case 'runtime.agent.memory_clear':
      return own(name, () => agent.planClear(tab, context));
    default:
      return primitive(name, context);
  }
}

async function resolveTabless(
  name: string,
  args: JsonObject,
  { router, storage }: Services,
  contextFor: ContextFor,
): Promise<Resolved> {
  if (name === 'browser.active_tab.set') {
    const { runtime_id, url_contains } = parseArguments(choiceSchema, args);
    const tab = await router.tabToChoose(runtime_id, url_contains);
    return { tool: own(name, () => router.planChoice(tab)), args, context: contextFor(tab) };
  }
  const context = contextFor();
  if (name === 'browser.claimed_tabs.list')
    return { tool: own(name, () => router.planList()), args, context };
  if (name === 'storage.sync') return { tool: own(name, () => storage.planSync(args)), args, context };
  if (name === 'storage.import_bundle')
    return { tool: own(name, () => planImport(args, context)), args, context };
  const tool = await primitive(name, context);
  return { tool: tool && name === 'runtime.session.log' ? discreetLog(tool) : tool, args, context };
}

/** Finds the tab and the tool that a call from the bridge means. */
export async function resolveCall(
  name: string,
  given: JsonObject,
  services: Services,
  contextFor: ContextFor,
): Promise<Resolved> {
  const unwanted = ['target_runtime_id', 'target_url_contains', isExemptFromReport(name) && REPORT];
  const args = Object.fromEntries(Object.entries(given).filter(([field]) => !unwanted.includes(field)));
  if (isTabless(name)) return resolveTabless(name, args, services, contextFor);

  const tab = await services.router.route(parseArguments(targetSchema, given));
  const context = contextFor(tab);
  if (name === 'page.tools.call') return { ...(await findPageTool(args, context)), context };
  if (name === 'browser.claimed_tabs.activate') services.router.choose(tab);
  // Chrome photographs only the tab in front.
  if (name === 'browser.screenshot') await (await context.host.platform.hands?.())?.browser?.activate(tab);
  // The chat's list is cut to a model's context. Here a long one goes to a file.
  if (name === 'actions.site' && args.mode === 'list' && !args.query) args.max_bytes ??= WHOLE_LIST_BYTES;
  return { tool: await toolInTab(name, args, tab, context, services), args, context };
}
