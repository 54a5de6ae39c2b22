import * as z from 'zod/mini';
import type { CallAnswer, CallRequest } from '../base/calls.ts';
import type { Failure } from '../base/failure.ts';
import { type Tab, tabSchema } from '../base/tabs.ts';
import type { StateEvent, ThreadState } from '../chat/state.ts';
import type { ConversationInfo } from '../chat/transcript.ts';
import type { ModelChoice } from '../store/model-choice.ts';
import type { Theme } from '../store/settings.ts';

/** The part of the state that depends on where a view is. */
export interface ViewState {
  /** The names of the host's features, in the order of its list. */
  features: string[];
  tab: Tab;
  recent: ConversationInfo[];
  /** As stored when the view arrived on this shelf. */
  draft: string;
  hasDraftFiles: boolean;
  model: ModelChoice | null;
  /** The embedding site chose the model, so the user cannot. */
  modelFixed: boolean;
  theme: Theme;
  /** Counts the changes to each topic that views query, such as `settings`, so that they know to ask again. */
  revisions: Record<string, number>;
}

export type SessionState = ThreadState & ViewState;
export type SessionEvent = StateEvent<SessionState>;

/** What a view had on screen: a tab, and the shelf of the conversation beside it. */
const shownSchema = z.object({
  tab: tabSchema,
  shelf: z.string(),
});

/** The `params` of a command. */
export const commandSchema = z.object({ input: z.optional(z.unknown()), shown: z.optional(shownSchema) });

/** With `resync`, the view saw a gap in the events and wants a new snapshot. */
export type ViewMessage = CallRequest | { type: 'resync' };

export type HostMessage =
  | { type: 'snapshot'; seq: number; state: SessionState }
  | { type: 'event'; seq: number; event: SessionEvent }
  | CallAnswer
  | { type: 'notice'; notice: Failure };

/** A view's end of its line to the host: a Chrome port, or plain calls in the widget. */
export interface Link {
  send(message: ViewMessage): void;
  close(): void;
}

export type Connect = (receive: (message: HostMessage) => void, closed: () => void) => Link;
