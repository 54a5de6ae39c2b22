import { SidelongError } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import type { Question, Reply } from '../chat/question.ts';
import type { Activity } from '../chat/state.ts';
import type { Message } from '../chat/transcript.ts';
import type { Services } from './services.ts';
import type { TurnRecord } from './turn-record.ts';
import type { Happening } from './unwritten.ts';

/** Whoever has the executor run a tool: a chat's turn, a voice call, an outside agent. */
export interface Caller {
  host: Services;
  /** Names its conversation. */
  id: string;
  /** The tab that the user asked from. Reading it is free. An outside agent has none. */
  tab?: Tab;
  /** Its calls stay on this tab. Without one they follow the user to the tab in front. */
  pinned?: Tab;
  private: boolean;
  signal: AbortSignal;
  budgetTokens: number;
  record: TurnRecord;
  messages(): Message[];
  /** The question is withdrawn when the signal aborts. */
  ask(question: Question, signal: AbortSignal): Promise<Reply>;
  log(happening: Happening): void;
  /** Keeps its questions and Stop in sight beside a tab. */
  showBeside?(tabId: number): Promise<void>;
  showActivity?(activity?: Activity): void;
  /** Storage refused its transcript. */
  isUnsaved?(): boolean;
}

/** The tab that a call concerns unless it names another, as it is now. */
export async function targetTab({
  host,
  tab,
  pinned,
}: Pick<Caller, 'host' | 'tab' | 'pinned'>): Promise<Tab> {
  const found = pinned ? await host.tabs.get(pinned.id) : tab && (await host.tabs.front(tab.windowId));
  if (!found) throw new SidelongError('tab_closed', 'The tab that this action began in is closed.');
  return found;
}

/** Whether it is the tab that the user asked from, still on that origin. */
export function isOwnTab(tab: Tab | undefined, { tab: own }: Caller): boolean {
  return tab !== undefined && tab.id === own?.id && originOf(tab.url) === originOf(own.url);
}
