/** A block of a page that can be cited: a heading, a paragraph, a list, a table, some code. */
export interface Passage {
  markdown: string;
  /** The page of a PDF, from 1. */
  page?: number;
  /** The moment in a video. */
  seconds?: number;
  /** The origin of the frame that it came from, when that is not the page's own. */
  frameOrigin?: string;
}

/** Something that the reader could not read, or read only by a fallback. */
export interface Gap {
  code: string;
  /** A plain sentence, for the model and the user. */
  message: string;
}

export interface PageContent {
  title: string;
  url: string;
  /** In reading order. */
  passages: Passage[];
  gaps: Gap[];
}

export interface ReadOptions {
  /** The main content, or all rendered text with menus and footers. */
  scope: 'main' | 'all';
}
