import type * as z from 'zod/mini';
import type { JsonObject } from '../base/json.ts';
import type { Tab } from '../base/tabs.ts';
import type { Question, Reply } from '../chat/question.ts';
import type { Activity } from '../chat/state.ts';
import type { Message, ToolResult } from '../chat/transcript.ts';
import type { Sighting } from '../page/locate/sight.ts';
import type { Effect } from './effect.ts';

/** Where a conversation's text has come from: origins, or words such as `files` and `clipboard`. */
export interface Held {
  origins: string[];
  /** Of frames, where those differ from their tab's. */
  frameOrigins: string[];
}

/** All that a tool gets of the call that it serves. */
export interface Run {
  /**
   * The tab that the call concerns, as it is now. It is the same one throughout the call. Throws if the page that
   * the user asked about is gone, or is never read.
   */
  tab(): Promise<Tab>;
  /** Aborts on Stop and when the tool's time is up. Time spent waiting for the user does not count. */
  signal: AbortSignal;
  /** How much of the model's context the result may take. */
  budgetTokens: number;
  /** The size of that context. */
  contextTokens: number;
  /**
   * Runs another tool as a step: under the same permissions and logged, but with no line in the chat. Resolves to
   * its `details`, or throws a `SidelongError`. A Deny ends the calling tool too. `plan` may not use it.
   */
  call(name: string, args: unknown, inTab?: Tab): Promise<unknown>;
  ask(question: Question): Promise<Reply>;
  /** Resolves once a further effect that came to light during the call is allowed. Throws `denied` otherwise. */
  authorize(effect: Effect): Promise<void>;
  /** Another tool makes this call, and not a model or an agent. */
  isStep: boolean;
  conversationId: string;
  /** Nothing may be written to disk. */
  private: boolean;
  messages(): readonly Message[];
  held(): Held;
  /** Values that last until the conversation is deleted or ends, or the browser closes. */
  scratch: { get(name: string): Promise<unknown>; set(name: string, value: unknown): Promise<void> };
  /** False for a site that is never read. */
  mayRead(url: string): Promise<boolean>;
  /** Whether the tab could be read with no question. A result may then tell what it shows. */
  readsFreely(tab: Tab): Promise<boolean>;
  /** A tab as it is now, unless it has closed. */
  tabNow(id: number): Promise<Tab | undefined>;
  /** Less those that are never read. Incognito and ordinary tabs stay apart. */
  allowedTabs(): Promise<Tab[]>;
  /** Later calls go to this tab, by default the one that the user asked from. The conversation shows beside it. */
  workIn(tabId?: number): Promise<void>;
  /** Shows what the call is waiting for, until it is given nothing. */
  showActivity(activity?: Activity): void;
}

export interface ToolOutput extends Omit<ToolResult, 'text'> {
  /** For the model, which gets `details` as JSON without it. It is bounded and wrapped, unless it has a `source`. */
  content?: string;
  /** For code and views. */
  details?: unknown;
}

/** A primitive's target and page, just before it acts. */
export interface Sight extends Sighting {
  primitive: string;
  args: JsonObject;
  /** What would be typed or chosen. */
  text?: string;
}

/** A call whose arguments are checked and whose target is found, but which has had no effect yet. */
export interface PlannedCall {
  /** Absent only if the call touches no page and sends nothing anywhere. */
  effect?: Effect;
  /** For features that watch calls. It costs a look at the page, so only they ask. A call of several steps adds each to the list as it runs. */
  sight?(): Promise<Sight[]>;
  /** Must fail if the document or the target is no longer the one planned. */
  run(): Promise<ToolOutput>;
}

/** What can be known of a tool without running it. */
export interface ToolInfo<Args = unknown> {
  /** As in docs, maps and logs: it may hold dots. */
  name: string;
  description: string;
  /** Checks the arguments, and describes them to the model. */
  args: z.ZodMiniType<Args>;
  timeoutMs?: number;
  /** Lines of the system prompt, for a turn that begins with this tool on offer. */
  instructions?: string;
  /** Who must say why no stored action would do: any direct caller, or only a chat's model. */
  justify?: 'always' | 'in-chat';
  /** It can be called by name, but is in no list that a model gets. */
  hidden?: true;
  /** It concerns no tab. */
  tabless?: true;
  /** It leaves the site as it was, though it may scroll. */
  onlyLooks?: true;
  /** The actions.json format has it answer an outside agent inside an envelope. */
  enveloped?: true;
  /** It reads the workspace, which a bridge brings up to date first. */
  readsWorkspace?: true;
  /** While it is on offer, the tool of this name is not. */
  replaces?: string;
  /** The origins of the tab and the frame that supplied the description, which the model has then read. */
  origin?: string;
  frameOrigin?: string;
}

export interface ToolDefinition<Needs, Args = unknown> extends ToolInfo<Args> {
  /** Has no effect. Throws a `SidelongError` for a missing target. `needs` is what its feature hands it. */
  plan(args: Args, run: Run, needs: Needs): Promise<PlannedCall>;
}

export type Tool = ToolDefinition<void>;

export function defineTool<Args, Needs = void>(tool: ToolDefinition<Needs, Args>): ToolDefinition<Needs> {
  return tool;
}

export function withNeeds<Needs>(definition: ToolDefinition<Needs>, needs: Needs): Tool {
  return { ...definition, plan: (args, run) => definition.plan(args, run, needs) };
}

/** A result that holds outside text, which the model gets as JSON. */
export function output(details: unknown, more?: ToolOutput): ToolOutput {
  return { details, untrusted: true, ...more };
}
