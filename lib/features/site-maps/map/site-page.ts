import type { JsonObject } from '../../../base/json.ts';
import type { Extraction } from '../../../page/extract.ts';
import type { Extractor } from '../../../page/field-schema.ts';

/** The tab that a stored action works on. Maps reach a page through this alone. */
export interface SitePage {
  tabId: number;
  signal: AbortSignal;
  /** As in the widget, which lives in the page. */
  endsAtPageLoad?: boolean;
  /** Where the tab is now, since a workflow can take it elsewhere. */
  url(): Promise<string>;
  /** Runs a primitive through the tool executor. Gives its value, or throws a `SidelongError` with its code. */
  call(primitive: string, args: JsonObject): Promise<unknown>;
  /** Later calls go to a tab that a step has opened, or with none, back to the first. */
  moveTo?(tabId?: number): Promise<void>;
  extract(extractors: Extractor[]): Promise<Extraction>;
}
