import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { SessionLog } from '../../../tools/log-store.ts';
import { defineTool, type ToolDefinition } from '../../../tools/tool.ts';
import { withoutNulls } from '../primitives/catalog.ts';
import type { Driver } from './driver.ts';

/** What the acting tools are handed. */
export interface Needs {
  driver: Driver;
  isBlocked(tool: string, tab: Tab): Promise<boolean>;
  readLog(limit: number): Promise<SessionLog>;
  setPace(intervalMs: number): Promise<void>;
}

export type ActingToolDefinition = ToolDefinition<Needs>;

/** `defineTool` for a tool that maps call too. A direct call must be justified, unless it says otherwise. */
export function actingTool<Args>(tool: ToolDefinition<Needs, Args>): ActingToolDefinition {
  return defineTool({ justify: 'always', ...tool, args: z.pipe(z.transform(withoutNulls), tool.args) });
}

export function need<Ability>(ability: Ability | undefined, lacking: 'extension' | 'debugger'): Ability {
  if (ability) return ability;
  throw new SidelongError(
    'capability_unavailable',
    lacking === 'debugger'
      ? 'This needs the debugger build of the Sidelong extension, which `npm run build:debugger` makes.'
      : 'A page cannot do this. It needs the Sidelong extension.',
  );
}
