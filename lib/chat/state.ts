import type { Tab } from '../base/tabs.ts';
import type { Question } from './question.ts';
import type {
  AssistantMessage,
  Conversation,
  ConversationInfo,
  Message,
  Part,
  Prompt,
  UserMessage,
} from './transcript.ts';

/** What a run is waiting for. It is shown while it lasts and never stored. */
export interface Activity {
  kind: 'retry' | 'download' | 'load' | 'page' | 'sections' | 'compact';
  /** From 0 to 1, when it is known. */
  progress?: number;
  /** When the wait ends, if that is known. */
  until?: number;
}

export interface RunState {
  activity?: Activity;
  question?: Question & { id: string };
}

/** What views show of a live run. The feature that has one adds to this. */
export interface LiveState {
  /** The tab that it is about. */
  tab: Tab;
  /** Shown in place of the chosen one. */
  model?: string;
}

export interface QueuedPrompt {
  /** The message keeps it when it enters the transcript. */
  id: string;
  prompt: Prompt;
  /** What was in front when it was sent. The tab is not stored, since it may not outlast the host. */
  page: UserMessage['page'];
  tab?: Tab;
}

/** The part of the state that every view of one conversation shares. */
export interface ThreadState {
  conversation: Conversation;
  run: RunState | null;
  queue: QueuedPrompt[];
  /** Present while the run is a live one, such as a call. */
  live?: LiveState;
  /** Nothing of a private chat may reach the disk: no message, draft or log entry. */
  private?: boolean;
}

export type ThreadEvent =
  /** Replaces the transcript from that index on. */
  | { type: 'messages'; from: number; messages: Message[] }
  | { type: 'delta'; messageId: string; kind: 'text' | 'reasoning'; step: number; text: string }
  | { type: 'part'; messageId: string; index: number; part: Part }
  | { type: 'amend'; messageId: string; fields: Partial<AssistantMessage> }
  | { type: 'info'; info: Partial<ConversationInfo> }
  | { type: 'run'; run: RunState | null }
  | { type: 'live'; live?: LiveState }
  | { type: 'queue'; queue: QueuedPrompt[] };

/** With `view`, the fields that depend on where a view is. */
export type StateEvent<State> = ThreadEvent | { type: 'view'; fields: Partial<State> };
