import { SidelongError } from '../base/failure.ts';
import { originOf } from '../base/site.ts';
import type { Tab } from '../base/tabs.ts';
import { samePage } from '../base/url.ts';
import type { Question, Reply } from '../chat/question.ts';
import type { Activity } from '../chat/state.ts';
import type { Message } from '../chat/transcript.ts';
import { assertReadable } from './never-read.ts';
import type { Services } from './services.ts';
import type { TurnRecord } from './turn-record.ts';
import type { Happening } from './unwritten.ts';

/** Whoever has the executor run a tool: a chat's turn, a voice call, an outside agent. */
export interface Caller {
  host: Services;
  /** Names its conversation. */
  id: string;
  /** The tab that the user asked from, as it was then. Reading it is free. An outside agent has none. */
  tab?: Tab;
  /** Its calls stay on this tab. Without one they go to `record.workTabId`, or else to `tab`. */
  pinned?: Tab;
  private: boolean;
  signal: AbortSignal;
  budgetTokens: number;
  /** Of the model that calls, if one does. */
  contextTokens?: number;
  record: TurnRecord;
  messages(): Message[];
  /** The question is withdrawn when the signal aborts. */
  ask(question: Question, signal: AbortSignal): Promise<Reply>;
  log(happening: Happening): void;
  /** Keeps its questions and Stop in sight beside a tab. */
  showBeside?(tabId: number): Promise<void>;
  /** Stores where it works, for a Retry or a queued message to go on there. */
  keepWorkTab?(tabId: number): Promise<void>;
  showActivity?(activity?: Activity): void;
  /** Storage refused its transcript. */
  isUnsaved?(): boolean;
}

/**
 * The tab that a call concerns unless it names another, as it is now. Whichever tab is in front plays no part.
 * Until the run has done something that could lead elsewhere, it must still show the page that was asked about.
 */
export async function targetTab({ host, tab, pinned, record }: Omit<Caller, 'budgetTokens'>): Promise<Tab> {
  const id = pinned?.id ?? record.workTabId ?? tab?.id;
  const found = id === undefined ? undefined : await host.tabs.get(id);
  // It could be a site's that is never read, and its text would count as nobody's.
  if (found?.silent)
    throw new SidelongError('timeout', 'The window does not answer. Close any dialog in it, and retry.');
  if (tab && id === tab.id && record.workTabId === undefined && !(found && samePage(found.url, tab.url))) {
    throw new SidelongError(
      'page_changed',
      'The page that this was asked on is gone: its tab was closed or has moved on. Go back to it and retry, or ask again.',
    );
  }
  if (!found) throw new SidelongError('tab_closed', 'The tab that Sidelong was working in is closed.');
  await assertReadable(host, found.url);
  return found;
}

/** From now on the run's calls go to this tab, and follow it to whatever page it shows. */
export async function workIn(caller: Caller, tabId: number): Promise<void> {
  if (caller.record.workTabId === tabId) return;
  caller.record.workTabId = tabId;
  await caller.keepWorkTab?.(tabId);
}

/** Whether it is the tab that the user asked from, still on that origin. */
export function isOwnTab(tab: Tab | undefined, { tab: own }: Caller): boolean {
  return tab !== undefined && tab.id === own?.id && originOf(tab.url) === originOf(own.url);
}
