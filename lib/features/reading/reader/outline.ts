import type { GapCode } from './gaps.ts';

/** An element that holds text, with what the choice of the main content needs to know about it. */
export interface Box {
  tag: string;
  role: string;
  /** Its id and classes. */
  names: string;
  parent?: Box;
  depth: number;
  /** Whether it stays in place while the page scrolls. */
  fixed?: boolean;
  /** Missing for inline elements, and when only the markup was read. */
  rect?: { left: number; top: number; width: number; height: number };
}

/** A stretch of text in one style. */
export interface TextRun {
  text: string;
  node: Node;
  link?: HTMLAnchorElement;
  mark?: 'code' | 'struck';
}

/** A line of the page: a heading, a paragraph, a list item, a table row, some code, or a foreign frame. */
export interface Block {
  /** The innermost box that holds all of it. */
  box: Box;
  runs: TextRun[];
  chars: number;
  /** How many of its characters belong to links, buttons and form fields. */
  controlChars: number;
  /** The Markdown marks of the quotations and lists around it. */
  prefix: string;
  heading?: number;
  code?: { language: string };
  row?: { table: Element; cells: TextRun[][]; header: boolean };
  frame?: HTMLIFrameElement;
}

/** A document's text in reading order. */
export interface Outline {
  /** Parents come before their children. */
  boxes: Box[];
  blocks: Block[];
  videos: HTMLVideoElement[];
  /** What the walk met and could not read. */
  gaps: Set<GapCode>;
}

export function sum<T>(items: T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export function commonBox(a: Box, b: Box): Box {
  while (a !== b) {
    if (a.depth >= b.depth && a.parent) a = a.parent;
    else if (b.parent) b = b.parent;
    else break;
  }
  return a;
}
