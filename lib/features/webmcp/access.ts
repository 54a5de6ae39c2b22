import type { Tab } from '../../base/tabs.ts';
import type { FramePath } from '../../page/frames.ts';

/** The topic on which the host tells views that a page's tools have changed. */
export const PAGE_TOOLS_TOPIC = 'page-tools';

/** One document that may publish tools. Calls are bound to it, and fail once it has gone. */
export interface Publisher {
  origin: string;
  /** Where its forms can be inspected. */
  path?: FramePath;
  /** What `listOwnTools` gave, unchecked. */
  tools: unknown;
  /** What `callOwnTool` gives, unchecked. */
  call(name: string, json: string, signal: AbortSignal): Promise<unknown>;
}

/** The documents of a tab, top one first. Empty for a page that cannot be reached. */
export type FindPublishers = (tab: Tab) => Promise<Publisher[]>;
