import * as z from 'zod/mini';
import type { Host } from '../../../host/host.ts';
import { isActing, isObserving, type PrimitiveName, primitives } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import { planAction } from './act.ts';
import { browserTools } from './browser-tools.ts';
import { debuggerTools } from './debugger-tools.ts';
import { type ActingTool, defineTool, output } from './define.ts';
import type { Hands } from './driver.ts';
import { planObservation } from './observe.ts';
import { discreet } from './route.ts';
import { runtimeTools } from './runtime-tools.ts';
import { screenshotTool } from './screenshot-tool.ts';
import { taskTools } from './task-tools.ts';
import { transferTools } from './transfer-tools.ts';

function primitiveTool(hands: Hands, name: PrimitiveName): ActingTool {
  const { description, args, core, timeoutMs } = primitives[name];
  return defineTool<Value>({
    name,
    description,
    args,
    core,
    timeoutMs,
    needsReport: name !== 'page.snapshot',
    plan: (given, context) => {
      if (isObserving(name)) return planObservation(hands, name, given, context);
      // Site maps were written for keys that do nothing by themselves, and follow them with their own clicks.
      const default_action = given.default_action ?? !context.isStep;
      return planAction(hands, name, { ...given, default_action }, context);
    },
  });
}

/** Maps move the agent's pane out of the way. Clicks pass through Sidelong's, and Stop must stay in sight. */
function menuTool(name: string, result: Value): ActingTool {
  const plan: ActingTool['plan'] = async () => ({ run: async () => output(result) });
  return defineTool({ name, description: 'For site maps. Does nothing.', args: z.object({}), plan });
}

/** `sidelong bridge` lists these before it has a browser. To run them, use `actingTools`. */
export function toolsWith(hands: Hands): ActingTool[] {
  const names = Object.keys(primitives).filter((name) => isActing(name) || isObserving(name));
  return [
    ...names.map((name) => primitiveTool(hands, name)),
    screenshotTool(hands),
    ...browserTools(hands),
    ...transferTools(hands),
    ...debuggerTools(hands),
    ...taskTools,
    ...runtimeTools,
    ...(hands.tools ?? []),
    menuTool('overlay.menu.hide', { hidden: true }),
    menuTool('overlay.menu.show', { hidden: false }),
    menuTool('overlay.menu.collapse', { collapsed: true, geometry: null }),
    menuTool('overlay.menu.expand', { collapsed: false, geometry: null }),
    menuTool('overlay.menu.move', { collapsed: false, geometry: null }),
  ];
}

/** Every built-in tool that acts on pages and tabs. One that this host lacks says how to get it. */
export function actingTools(hands: Hands, host: Host): ActingTool[] {
  return toolsWith(discreet(hands, host));
}
