import type { Tab } from '../base/tabs.ts';
import { foreignSchemas } from './arguments.ts';
import type { Caller } from './caller.ts';
import { targetTab } from './caller.ts';
import { askedFor, loadTool } from './load-tool.ts';
import { runOf } from './run.ts';
import type { ToolHooks } from './services.ts';
import type { Tool } from './tool.ts';
import { wireName } from './wire-name.ts';

/** OpenAI and others refuse a request with more. */
const MAX_TOOLS = 128;
/** A page's tools may take this much of each request. Any more are loaded by name. */
const MAX_PAGE_TOOL_CHARS = 24_000;

/** In a clash the earlier tool wins. */
function byWireName(tools: Tool[]): Map<string, Tool> {
  const named = new Map<string, Tool>();
  for (const tool of tools) if (!named.has(wireName(tool.name))) named.set(wireName(tool.name), tool);
  return named;
}

async function gather(
  { host }: Caller,
  ask: (feature: ToolHooks) => Promise<Tool[]> | undefined,
): Promise<Tool[]> {
  return (await Promise.all(host.features.map(ask))).flatMap((tools) => tools ?? []);
}

const tabOf = (caller: Caller): Promise<Tab | undefined> => targetTab(caller).catch(() => undefined);

async function ownTools(caller: Caller): Promise<Tool[]> {
  const tab = await tabOf(caller);
  return gather(caller, (feature) => feature.tools?.(runOf(caller), tab));
}

const moreTools = (caller: Caller): Promise<Tool[]> => gather(caller, (feature) => feature.moreTools?.());
const loadable = async (caller: Caller): Promise<Tool[]> =>
  (await moreTools(caller)).filter(({ hidden }) => !hidden);

/** The tools that the page publishes. Built-in names stay taken also while those tools are not on offer. */
export async function pageTools(caller: Caller, own: Tool[] = []): Promise<Tool[]> {
  const taken = async (): Promise<string[]> => [
    ...byWireName([...own, ...(await moreTools(caller)), loadTool([], async () => [])]).keys(),
  ];
  const tab = await tabOf(caller);
  const tools = tab ? await gather(caller, (feature) => feature.pageTools?.(runOf(caller), tab, taken)) : [];
  // A frame's descriptions of its tools are text of that frame, which the top page's tools must not get unasked.
  caller.record.note({ frameOrigins: tools.map(({ frameOrigin }) => frameOrigin) });
  return tools;
}

/** The tools on offer right now, by wire name. Every one is paid for in each request, so rare ones wait to be loaded. */
export async function listTools(caller: Caller): Promise<Map<string, Tool>> {
  const asked = askedFor(caller.messages());
  const isAsked = ({ name }: Tool): boolean => asked.has(wireName(name));
  const own = await ownTools(caller);
  const published = await pageTools(caller, own);
  const known = byWireName([...own, ...published]);
  const loaded = [...asked].some((name) => !known.has(name)) ? (await loadable(caller)).filter(isAsked) : [];
  const about = caller.host.features.flatMap(({ moreToolsAbout }) => moreToolsAbout ?? []);
  const builtIn = [
    ...own.filter(({ name }) => !published.some(({ replaces }) => replaces === name)),
    ...loaded,
    ...(about.length ? [loadTool(about, async () => [...(await loadable(caller)), ...published])] : []),
  ];

  let room = MAX_PAGE_TOOL_CHARS;
  const affordable = published.filter((tool) => {
    room -= JSON.stringify([tool.name, tool.description, tool.origin, foreignSchemas.get(tool.args)]).length;
    return room >= 0 || isAsked(tool);
  });
  // The page's tools give way first, since they can be loaded by name. Those that were loaded stay.
  const kept = [...byWireName([...builtIn, ...affordable.filter(isAsked), ...affordable]).values()].slice(
    0,
    MAX_TOOLS,
  );
  caller.record.note({ origins: kept.map(({ origin }) => origin) });
  return byWireName([...builtIn, ...affordable].filter((tool) => kept.includes(tool)));
}

/** A tool by its name, whether or not it is on offer: for a stored action's step, or a call that names it. */
export async function findTool(name: string, caller: Caller): Promise<Tool | undefined> {
  const among = (tools: Tool[]): Tool | undefined => byWireName(tools).get(wireName(name));
  const found = among(await moreTools(caller));
  if (found) return found;
  const own = await ownTools(caller);
  return among(own) ?? among(await pageTools(caller, own));
}
