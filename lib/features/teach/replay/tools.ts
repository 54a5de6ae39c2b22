import type { Host } from '../../../host/host.ts';
import { type Tool, withNeeds } from '../../../tools/tool.ts';
import { replayNeeds } from './needs.ts';
import { rowsTool } from './rows-tool.ts';
import { keepTool, pauseTool } from './step-tools.ts';

export async function replayTools(host: Host): Promise<Tool[]> {
  const needs = await replayNeeds(host);
  return [pauseTool, keepTool, rowsTool].map((tool) => withNeeds(tool, needs));
}
