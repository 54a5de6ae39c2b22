import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Tab } from '../../base/tabs.ts';
import { parseArguments } from '../../tools/arguments.ts';
import { askedFor, hasLoadedTools } from '../../tools/load-tool.ts';
import { defineTool, type Run, type Tool, type ToolInfo } from '../../tools/tool.ts';
import { wireName } from '../../tools/wire-name.ts';
import type { ActingTool } from './tools/define.ts';
import { SCREENSHOT } from './tools/screenshot-info.ts';

type Load = () => Promise<ActingTool[]>;

/** A short entry that takes the place of a tool whose code has not loaded. */
function standIn(load: Load, info: Omit<ToolInfo, 'args'>): Tool {
  return defineTool({
    ...info,
    args: z.looseObject({}),
    plan: async (args, run) => {
      const tool = (await load()).find(({ name }) => name === info.name);
      if (tool) return tool.plan(parseArguments(tool, args), run);
      throw new SidelongError('capability_unavailable', `${info.name} is not available here.`);
    },
  });
}

async function wasActing(run: Run, load: Load): Promise<boolean> {
  const asked = askedFor(run.messages());
  const parts = run.messages().flatMap((message) => (message.role === 'assistant' ? message.parts : []));
  // A conversation that has only read need not load the tools to learn that it used none.
  if (parts.every((part) => part.type !== 'tool' || part.result?.source)) return false;
  return (
    hasLoadedTools(asked) || (await load()).some(({ name, tabless }) => !tabless && asked.has(wireName(name)))
  );
}

/** The main tools join only once the tab is allowed or the conversation has turned to acting. */
export async function offerTools(
  run: Run,
  tab: Tab | undefined,
  load: Load,
  screenshots: boolean,
): Promise<Tool[]> {
  if ((await wasActing(run, load)) || (tab && (await run.isAllowed(tab))))
    return (await load()).filter(({ core }) => core);
  return [
    standIn(load, {
      name: 'page.snapshot',
      description: 'To operate the page, start here: lists its controls and loads the tools to use them.',
    }),
    ...(screenshots ? [standIn(load, SCREENSHOT)] : []),
  ];
}
