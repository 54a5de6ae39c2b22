import type { Tab } from '../base/tabs.ts';
import type { VoiceState } from '../features/voice/call/protocol.ts';
import type { ModelChoice } from '../models/choice.ts';
import type { Theme } from '../store/settings.ts';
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
  kind: 'retry' | 'download' | 'load' | 'sections' | 'compact';
  /** From 0 to 1, when it is known. */
  progress?: number;
}

export interface Run {
  activity?: Activity;
  question?: Question & { id: string };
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
  run: Run | null;
  queue: QueuedPrompt[];
  /** Present while the run is a call. */
  voice?: VoiceState;
  /** Nothing of a private chat may reach the disk: no message, draft or log entry. */
  private?: boolean;
}

/** The part that depends on where a view is. */
export interface ViewState {
  platform: 'extension' | 'widget';
  tab: Tab;
  recent: ConversationInfo[];
  /** As stored when the view arrived on this shelf. */
  draft: string;
  model: ModelChoice | null;
  /** The embedding site chose the model, so the user cannot. */
  modelFixed: boolean;
  theme: Theme;
  /** Counts the changes to each topic that views query, such as `settings`, so that they know to ask again. */
  revisions: Record<string, number>;
}

export type SessionState = ThreadState & ViewState;

export type ThreadEvent =
  /** Replaces the transcript from that index on. */
  | { type: 'messages'; from: number; messages: Message[] }
  | { type: 'delta'; messageId: string; kind: 'text' | 'reasoning'; step: number; text: string }
  | { type: 'part'; messageId: string; index: number; part: Part }
  | { type: 'amend'; messageId: string; fields: Partial<AssistantMessage> }
  | { type: 'info'; info: Partial<ConversationInfo> }
  | { type: 'run'; run: Run | null }
  | { type: 'voice'; voice?: VoiceState }
  | { type: 'queue'; queue: QueuedPrompt[] };

export type SessionEvent = ThreadEvent | { type: 'view'; fields: Partial<ViewState> };
