import type { Tab } from '../../../base/tabs.ts';

/** A block of a page that can be cited: a heading, a paragraph, a list, a table, some code. */
export interface Passage {
  markdown: string;
  /** The page of a PDF, or a slide, from 1. */
  page?: number;
  /** The moment in a video. */
  seconds?: number;
  /** The origin of the frame that it came from, when that is not the page's own. */
  frameOrigin?: string;
  /** Where it stands, among passages that were gathered from several pages. */
  from?: { url: string; title: string; heading?: string };
}

/** Something that the reader could not read, or read only by a fallback. */
export interface Gap {
  code: string;
  /** A plain sentence, for the model and the user. */
  message: string;
}

/** The kind of page, where its markup shows one. A `site` is passages from several. */
export interface Shape {
  kind: 'product' | 'thread' | 'site';
  /** What a product declares to search engines. */
  price?: number;
  /** The text of a thread's accepted answer. */
  accepted?: string;
}

export interface PageContent {
  title: string;
  url: string;
  /** In reading order. */
  passages: Passage[];
  gaps: Gap[];
  /** More than menus and buttons was left out as being beside the main content. */
  mainOnly?: true;
  shape?: Shape;
}

export type FileContent = Pick<PageContent, 'passages' | 'gaps'>;

export interface ReadOptions {
  /** The main content, or all rendered text with menus and footers. */
  scope: 'main' | 'all';
}

/** Whoever waits for a reading that may take a while. */
export interface Watcher {
  /** Ends the reading. The page is still put back as it was. */
  signal?: AbortSignal;
  /** From 0 to 1. */
  onProgress?(share: number): void;
}

export interface Selected {
  /** Empty when nothing is selected. */
  text: string;
  /** When the user chose Ask on it, which offers it again even if its chip was removed. */
  askedAt?: number;
}

/** Announced with `host.changed` when a page's selection may have changed. */
export const SELECTION_TOPIC = 'selection';

/** How the host reads pages. Each method throws a `SidelongError` in plain words when it cannot. */
export interface Reader {
  read(tab: Tab, options: ReadOptions, watcher: Watcher): Promise<PageContent>;
  /** An attached PDF, Office file or picture, given as a data URL. */
  readFile(data: string, name: string): Promise<FileContent>;
  selection(tab: Tab): Promise<Selected>;
  /** Scrolls to the passage and highlights it. False if the page no longer has it. */
  reveal(tab: Tab, passage: Passage): Promise<boolean>;
  /** Takes the tab in front to the passage, where the host lives in one. False if it should stay. */
  visit?(url: string, passage: Passage): Promise<boolean>;
  /** Opens a tab, where the host can. */
  open?(beside: Tab, url: string): Promise<Tab>;
  /** Has a chat that floats over one tab appear over another. */
  keepChat?(from: Tab, to: Tab): Promise<void>;
}
