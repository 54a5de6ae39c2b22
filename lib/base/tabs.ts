import type { PageContent, Passage, ReadOptions } from '../features/reading/content/content.ts';

/** A tab of the browser. In the widget there is one: the host page. */
export interface Tab {
  id: number;
  windowId: number;
  url: string;
  title: string;
  incognito: boolean;
}

export interface Selected {
  /** Empty when nothing is selected. */
  text: string;
  /** When the user chose Ask on it, which offers it again even if its chip was removed. */
  askedAt?: number;
}

/** How the host reaches pages. Each method throws a `SidelongError` in plain words when it cannot. */
export interface Pages {
  /** The tab now in front of the user in that window. */
  front(windowId: number): Promise<Tab>;
  list(): Promise<Tab[]>;
  read(tab: Tab, options: ReadOptions): Promise<PageContent>;
  /** An attached PDF, given as base64 or a data URL. */
  readPdf(data: string, name: string): Promise<PageContent>;
  /** The platform reports a change with `host.changed('selection')`. */
  selection(tab: Tab): Promise<Selected>;
  /** Scrolls to the passage and highlights it. False if the page no longer has it. */
  reveal(tab: Tab, passage: Passage): Promise<boolean>;
}
