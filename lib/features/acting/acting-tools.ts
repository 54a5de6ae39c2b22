import * as z from 'zod/mini';
import type { Host } from '../../host/host.ts';
import { readableLog } from '../../tools/log-store.ts';
import { setPace } from '../../tools/pacing.ts';
import { output, type PlannedCall, type Tool, withNeeds } from '../../tools/tool.ts';
import { isActing, isObserving, type PrimitiveName, primitives } from './primitives/catalog.ts';
import type { Value } from './primitives/protocol.ts';
import { planAction } from './tools/act.ts';
import { browserTools } from './tools/browser-tools.ts';
import { debuggerTools } from './tools/debugger-tools.ts';
import { type ActingToolDefinition, actingTool, type Needs } from './tools/define.ts';
import type { Driver } from './tools/driver.ts';
import { planObservation } from './tools/observe.ts';
import { runtimeTools } from './tools/runtime-tools.ts';
import { screenshotTool } from './tools/screenshot-tool.ts';
import { taskTools } from './tools/task-tools.ts';
import { transferTools } from './tools/transfer-tools.ts';

function primitiveTool(name: PrimitiveName): ActingToolDefinition {
  const { description, args, timeoutMs, justify = 'always', bare, onlyLooks } = primitives[name];
  return actingTool<Value>({
    name,
    description,
    args,
    timeoutMs,
    justify: justify || undefined,
    enveloped: bare ? undefined : true,
    onlyLooks: isObserving(name) || onlyLooks,
    plan: (given, run, { driver }) => {
      if (isObserving(name)) return planObservation(driver, name, given, run);
      // Site maps were written for keys that do nothing by themselves, and follow them with their own clicks.
      const default_action = given.default_action ?? !run.isStep;
      const hovers = name === 'pointer.click' && given.count === 0;
      return planAction(driver, hovers ? 'pointer.move' : name, { ...given, default_action }, run);
    },
  });
}

/** Maps move the agent's pane out of the way. Clicks pass through Sidelong's, and Stop must stay in sight. */
function menuTool(name: string, result: Value): ActingToolDefinition {
  const plan = async (): Promise<PlannedCall> => ({ run: async () => output(result) });
  return actingTool({
    name,
    description: 'For site maps. Does nothing.',
    args: z.object({}),
    justify: 'in-chat',
    onlyLooks: true,
    plan,
  });
}

/** Every built-in tool that acts on pages and tabs. One that a host lacks says how to get it. */
export const ACTING_TOOLS: ActingToolDefinition[] = [
  ...Object.keys(primitives)
    .filter((name) => isActing(name) || isObserving(name))
    .map(primitiveTool),
  screenshotTool,
  ...browserTools,
  ...transferTools,
  ...debuggerTools,
  ...taskTools,
  ...runtimeTools,
  menuTool('overlay.menu.hide', { hidden: true }),
  menuTool('overlay.menu.show', { hidden: false }),
  menuTool('overlay.menu.collapse', { collapsed: true, geometry: null }),
  menuTool('overlay.menu.expand', { collapsed: false, geometry: null }),
  menuTool('overlay.menu.move', { collapsed: false, geometry: null }),
];

export function actingTools(host: Host, driver: Driver): Tool[] {
  const needs: Needs = {
    driver,
    isBlocked: async (tool, tab) =>
      (await Promise.all(host.features.map(({ blocks }) => blocks?.(tool, tab)))).includes(true),
    readLog: (limit) => readableLog(host, limit),
    setPace: (intervalMs) => setPace(host, intervalMs),
  };
  return ACTING_TOOLS.map((tool) => withNeeds(tool, needs));
}
