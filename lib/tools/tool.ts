import type * as z from 'zod/mini';
import { validate } from '../common/validate.ts';
import type { Tab } from '../page/pages.ts';
import type { Host } from '../session/host.ts';
import type { Thread } from '../session/thread.ts';
import type { ToolResult } from '../session/transcript.ts';

export interface ToolContext {
  host: Host;
  thread: Thread;
  /** Where the turn began. The tab now in front is `pages.front(tab.windowId)`. */
  tab: Tab;
  signal: AbortSignal;
  /** How much of the model's context a result may take. */
  budgetTokens: number;
}

/** A call whose arguments are checked and whose target is found, but which has had no effect yet. */
export interface PlannedCall {
  /** The signal aborts on Stop and when the tool's time is up. */
  run(signal: AbortSignal): Promise<ToolResult>;
}

export interface Tool {
  /** As in docs, maps and logs: it may hold dots. */
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
  timeoutMs?: number;
  /** Throws a `SidelongError` for bad arguments or a missing target. */
  plan(args: unknown, context: ToolContext): Promise<PlannedCall>;
}

/** Asked before each model request, since the page and its tools change in the course of a turn. */
export type ToolSource = (context: ToolContext) => Promise<Tool[]>;

/** Checks a tool's arguments. Models send null for an argument that they mean to leave out. */
export function parseArguments<T>(schema: z.ZodMiniType<T>, args: unknown): T {
  const given =
    args && typeof args === 'object' && !Array.isArray(args)
      ? Object.fromEntries(Object.entries(args).filter(([, value]) => value !== null))
      : args;
  return validate(schema, given, 'arguments');
}
