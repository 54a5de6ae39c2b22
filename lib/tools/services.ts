import type { Failure } from '../base/failure.ts';
import type { Tab, Tabs } from '../base/tabs.ts';
import type { ModelAccess } from '../models/model.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import type { SettingsStore } from '../store/settings-store.ts';
import type { Caller } from './caller.ts';
import type { PlannedCall, Run, Tool } from './tool.ts';

/** A call that was allowed and is about to run. */
export interface WatchedCall extends Pick<PlannedCall, 'effect' | 'sight'> {
  caller: Pick<Caller, 'id' | 'signal' | 'messages' | 'pinned'>;
}

/** What a feature can add to the executor. */
export interface ToolHooks {
  /**
   * The tools for the next model request. Asked each time, since pages change in the course of a turn. There is
   * no `tab` while its page is gone or never read.
   */
  tools?(run: Run, tab?: Tab): Promise<Tool[]>;
  /** Its other tools, whose code loads only when one is wanted by name. */
  moreTools?(): Promise<Tool[]>;
  /** What those are for, in a few words, if a model may load them. */
  moreToolsAbout?: string;
  /** Tools that a page publishes. They must keep clear of the `taken` names. */
  pageTools?(run: Run, tab: Tab, taken: () => Promise<string[]>): Promise<Tool[]>;
  /** What it returns is called once the call has worked. Neither can fail the call. */
  watch?(call: WatchedCall): Promise<(() => Promise<void>) | undefined>;
}

/** What the executor uses of the host. */
export interface Services {
  readonly features: ToolHooks[];
  readonly tabs: Tabs;
  readonly store: KeyValueStore;
  /** Outlives the host's restarts, but not the browser's, and is never written to disk. */
  readonly sessionStore: KeyValueStore;
  /** Where the session log goes, and how many events gather before they are written. */
  readonly log: { store: KeyValueStore; batch: number };
  readonly settings: SettingsStore;
  site(): { access?: ModelAccess; systemPrompt?: string };
  mayRead(url: string): Promise<boolean>;
  changed(topic: string): Promise<void>;
  notify(notice: Failure): void;
}
