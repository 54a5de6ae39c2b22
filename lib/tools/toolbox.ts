import { addedTools } from '../agent/reading/added.ts';
import { readActiveTab } from '../agent/reading/read-tool.ts';
import type { Tool, ToolContext } from './tool.ts';
import { wireName } from './wire-name.ts';

/** The tools on offer right now, by wire name. In a clash the earlier source wins. */
export async function listTools(context: ToolContext): Promise<Map<string, Tool>> {
  const sources = context.host.platform.toolSources ?? [];
  const listed = await Promise.all(sources.map((source) => source(context)));
  const tools = new Map<string, Tool>();
  for (const tool of [readActiveTab, ...addedTools(context.thread), ...listed.flat()]) {
    if (!tools.has(wireName(tool.name))) tools.set(wireName(tool.name), tool);
  }
  return tools;
}

/** A tool by its name, for a stored action's step or a call that the user makes. */
export async function findTool(name: string, context: ToolContext): Promise<Tool | undefined> {
  return (await listTools(context)).get(wireName(name));
}
