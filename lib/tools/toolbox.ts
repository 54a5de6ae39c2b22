import { originOf } from '../base/site.ts';
import { gatewayTools, isAskedFor, wasActing } from '../features/acting/tools/gateway.ts';
import { addedTools } from '../features/reading/added.ts';
import { readActiveTab } from '../features/reading/read-tool.ts';
import { PAGE_READERS } from '../features/webmcp/readers.ts';
import { mayRead } from './never-read.ts';
import { targetTab } from './target-tab.ts';
import type { Tool, ToolContext } from './tool.ts';
import { noteOrigins } from './turn-record.ts';
import { wireName } from './wire-name.ts';

/** In a clash the earlier tool wins. */
function byWireName(tools: Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) if (!named.has(wireName(tool.name))) named.set(wireName(tool.name), tool);
  return named;
}

async function sourcedTools(context: ToolContext): Promise<Tool[]> {
  const sources = context.host.platform.toolSources ?? [];
  return [
    readActiveTab,
    ...addedTools(context.thread),
    ...(await Promise.all(sources.map((source) => source(context)))).flat(),
  ];
}

async function actingTools({ host }: ToolContext): Promise<(Tool & { core?: true })[]> {
  const hands = await host.platform.hands?.();
  return hands ? (await import('../features/acting/tools/acting-tools.ts')).actingTools(hands, host) : [];
}

export async function publishedTools(context: ToolContext, builtIn: Tool[]): Promise<Tool[]> {
  const { host } = context;
  if (!host.platform.findPublishers) return [];
  const tab = await targetTab(context);
  const publishers = (await mayRead(host, tab.url)) ? await host.platform.findPublishers(tab) : [];
  const readable = await Promise.all(publishers.map(({ origin }) => mayRead(host, origin)));
  if (!readable.includes(true)) return [];
  const allowed = publishers.filter((_, index) => readable[index]);
  // A frame's descriptions of its tools are text of that frame, which the top page's tools must not get unasked.
  const frameOrigins = allowed.map(({ origin }) => origin).filter((origin) => origin !== originOf(tab.url));
  noteOrigins(context, { frameOrigins });
  const { pageTools } = await import('../features/webmcp/page-tools.ts');
  return pageTools(allowed, tab, [...byWireName(builtIn).keys()]);
}

/** A widget's visitor has no Allow this tab in the chat, so a first answer there need not load this. */
async function isAuthorized(context: ToolContext): Promise<boolean> {
  if (context.host.platform.kind === 'widget') return false;
  const { standingOf } = await import('./allowed-tabs.ts');
  return (await standingOf(context.host, await targetTab(context))) === 'allowed';
}

/** A page's tools may take this much of each request. Any more are loaded by name, like rare primitives. */
const MAX_PAGE_TOOL_CHARS = 24_000;

function withinBudget(tools: Tool[], context: ToolContext): Tool[] {
  let room = MAX_PAGE_TOOL_CHARS;
  return tools.filter((tool) => {
    room -= JSON.stringify(tool).length;
    return room >= 0 || isAskedFor(tool, context);
  });
}

/** OpenAI and others refuse a request with more. */
const MAX_TOOLS = 128;

/** The page's tools give way first, since they can be loaded by name. Those that were loaded stay. */
function withinCount(own: Tool[], published: Tool[], context: ToolContext): Map<string, Tool> {
  const loaded = published.filter((tool) => isAskedFor(tool, context));
  const kept = [...byWireName([...own, ...loaded, ...published]).values()].slice(0, MAX_TOOLS);
  return byWireName([...own, ...published].filter((tool) => kept.includes(tool)));
}

/**
 * The tools on offer right now, by wire name. Every one is paid for in each request, so those that act join
 * only once the tab is authorized or the conversation has turned to acting.
 */
export async function listTools(context: ToolContext): Promise<Map<string, Tool>> {
  const { host } = context;
  const sourced = await sourcedTools(context);
  const published = await publishedTools(context, sourced);
  const acts = host.platform.hands && (wasActing(context) || (await isAuthorized(context)));
  const acting = acts ? await actingTools(context) : [];
  const pageReads = published.some(({ name }) => PAGE_READERS.test(name));
  const offered = [
    ...sourced.filter((tool) => !pageReads || tool !== readActiveTab),
    ...acting.filter((tool) => tool.core || isAskedFor(tool, context)),
  ];
  const everything = async (): Promise<Tool[]> => [...(await actingTools(context)), ...published];
  const gateways = host.platform.hands ? gatewayTools(host.platform.kind, everything) : [];
  return withinCount([...offered, ...gateways], withinBudget(published, context), context);
}

/** A tool by its name, whether or not it is on offer: for a stored action's step, or a call that names it. */
export async function findTool(name: string, context: ToolContext): Promise<Tool | undefined> {
  const among = (tools: Tool[]): Tool | undefined => byWireName(tools).get(wireName(name));
  if (name.startsWith('teach.')) return among((await import('../features/teach/replay/tools.ts')).teachTools);
  const acting = among(await actingTools(context));
  if (acting) return acting;
  const sourced = await sourcedTools(context);
  return among(sourced) ?? among(await publishedTools(context, sourced));
}
