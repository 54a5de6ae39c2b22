import type { Tab } from '../base/tabs.ts';
import type { Activity } from '../chat/state.ts';
import type { AssistantMessage, Part, UserMessage } from '../chat/transcript.ts';
import type { Model } from '../models/model.ts';
import type { Caller } from '../tools/caller.ts';
import type { Tool } from '../tools/tool.ts';

/** All that a turn may do to its answer. */
export interface Answer {
  /** The answer so far. */
  read(): AssistantMessage;
  append(kind: 'text' | 'reasoning', step: number, text: string): void;
  /** Returns the part's index. */
  addPart(part: Part): number;
  setPart(index: number, part: Part): void;
  amend(fields: Partial<AssistantMessage>): void;
  setActivity(activity: Activity | undefined): void;
  /** Resolves once all that was written is stored. */
  save(): Promise<void>;
}

/** What a feature can add to a turn. */
export interface TurnHooks {
  /** Lines of the system prompt. */
  instructions?: string;
  /** Lines that depend on the page that was asked about. */
  instructionsFor?(page: { url: string }): Promise<string>;
  /** Writes the whole answer in place of the tool loop, for prompts that are the feature's own. */
  answer?(turn: Turn): Promise<void> | undefined;
  /** Adds to the first request what the model would otherwise begin by asking for. */
  opening?(turn: ModelTurn, tools: Map<string, Tool>): Promise<void>;
  /** Gathers what the prompt needs, for a model that cannot call tools. */
  prefetch?(turn: ModelTurn): Promise<void>;
  /** Cuts its results in this answer to a context that turned out smaller. */
  refit?(turn: ModelTurn): Promise<void>;
  /** A last look at the finished answer. */
  closing?(turn: Turn): Promise<void> | void;
}

/** All that answering one prompt is handed. */
export interface Turn extends Omit<Caller, 'budgetTokens'> {
  tab: Tab;
  hooks: TurnHooks[];
  prompt: UserMessage;
  /** Absent until the user picks one. */
  model?: Model;
  answer: Answer;
  /** The answer already holds what was read for it, on a page that has gone since. */
  hasRead?: boolean;
  /** A further message waits behind this one. */
  hasQueue(): boolean;
}

export type ModelTurn = Turn & { model: Model };
