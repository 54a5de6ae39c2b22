import type { FeatureView } from '../../components/view/features.tsx';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { Session } from '../../lib/host/store.ts';
import type { Notes } from '../between-pages/notes.ts';
import type { WidgetEvent, WidgetOptions } from '../options/options.ts';

/** What a feature of the widget is handed. */
export interface WidgetContext {
  options(): WidgetOptions;
  /** Calls back after `update` has changed what `pick` gives. */
  onChange(pick: (options: WidgetOptions) => unknown, changed: () => void): void;
  /** Aborts when the widget is removed. */
  lifetime: AbortSignal;
  /** Resolves once the chat has started. */
  session: Promise<Session>;
  notes: Notes;
  emit(event: WidgetEvent): void;
  open(): Promise<void>;
  /** Closes a floating chat that covers the point, by default where a line of the page's text starts. Gives whether it did. */
  makeWay(point?: { x: number; y: number }): boolean;
}

export interface WidgetFeature {
  create(host: Host, widget: WidgetContext): Feature;
  view?: FeatureView;
}
