import type * as z from 'zod/mini';
import type { Tab } from '../base/tabs.ts';
import { validate } from '../base/validate.ts';
import type { ToolResult } from '../chat/transcript.ts';
import type { Host } from '../host/host.ts';
import type { Thread } from '../host/thread.ts';
import type { Consequence } from '../page/consequence.ts';

export interface ToolContext {
  host: Host;
  thread: Thread;
  /** Where the turn began. The tab now in front is `pages.front(tab.windowId)`. */
  tab: Tab;
  /** Voice, the bridge and the steps of a tool stay on their tab whichever comes to the front. See `targetTab`. */
  pinnedTabId?: number;
  /** Another tool makes this call, and not a model or an agent. */
  isStep?: boolean;
  signal: AbortSignal;
  /** How much of the model's context a result may take. */
  budgetTokens: number;
}

/** Data that a call hands to someone: a URL, typed text, arguments. */
export interface Delivery {
  /** The origin that gets it, or `clipboard`. */
  to: string;
  /** What the approval shows. */
  text: string;
  /** Where it came from, if not only from the conversation: `clipboard`, or a transfer buffer's origins. */
  from?: string[];
  /** The receiver is a tool that a page publishes, which must not get the text of other origins' frames. */
  pageTool?: boolean;
}

/** What a call would do. Permissions are decided from this alone, so a page's words never set a flag to false. */
export interface Effect {
  /**
   * - `read` changes nothing. It is free on the tab where the turn began, and on authorized tabs.
   * - `observe` (a screenshot, a scroll) is free on authorized tabs.
   * - `interact` is an ordinary click, key or typing. One yes covers them all for the turn.
   * - `act` is anything else. Each call needs a yes, or a standing grant.
   */
  access: 'read' | 'observe' | 'interact' | 'act';
  /** As it was when the call was planned. Absent for a call that concerns no existing tab. */
  tab?: Tab;
  /** The origin of the frame that holds the target, when that is not the tab's own. */
  frameOrigin?: string;
  /** Plain words for the approval, such as `Click the button "Save"`. */
  summary: string;
  sends?: Delivery;
  /** It pays, sends, deletes or the like. */
  consequential?: boolean;
  /** Which of those, where the page's own control says. */
  consequence?: Consequence;
  /** It starts a human interval after the tab's last paced call. */
  paced?: boolean;
  /** It runs a stored action. Always allow is then for that action alone, and only until it is edited. */
  stored?: { name: string; version: string };
}

/** The executor bounds `text`, and wraps it if it is `untrusted`, unless it is a reading with a `source`. */
export interface ToolOutput extends ToolResult {
  /** What a calling tool gets. It is never stored. */
  value?: unknown;
}

/**
 * Runs another tool as a step: under the same permissions and logged, but with no report and no line in the
 * chat. Resolves to its `value`, or throws a `SidelongError`. A Deny ends the calling tool too.
 */
export type CallStep = (name: string, args: unknown) => Promise<unknown>;

/** A call whose arguments are checked and whose target is found, but which has had no effect yet. */
export interface PlannedCall {
  /** Absent only if the call touches no page and sends nothing anywhere. */
  effect?: Effect;
  /** The name of a field that the user must fill first. */
  pauseAt?: string;
  /**
   * Must fail if the document or the target is no longer the one planned. The signal aborts on Stop and when
   * the tool's time is up. Time spent waiting for the user does not count.
   */
  run(signal: AbortSignal, callStep: CallStep): Promise<ToolOutput>;
}

export interface Tool {
  /** As in docs, maps and logs: it may hold dots. */
  name: string;
  description: string;
  /** A JSON Schema. */
  parameters: Record<string, unknown>;
  timeoutMs?: number;
  /** A direct call must carry `policy_exception_report`, which `plan` never sees. */
  needsReport?: boolean;
  /** The origin of the tab that supplied the description, which the model has then read. */
  origin?: string;
  /** Has no effect. Throws a `SidelongError` for bad arguments or a missing target. */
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
