import type { GapCode } from './gaps.ts';

/** An element that holds text, with what the choice of the main content needs to know about it. */
export interface Box {
  element: Element;
  tag: string;
  role: string;
  /** Its id and classes. */
  names: string;
  parent?: Box;
  depth: number;
  /** Whether it stays in place while the page scrolls. */
  fixed: boolean;
  /** Whether a person can scroll what is in it. */
  scrolls: boolean;
  /** Missing for inline elements, in a closed fold, and when only the markup was read. */
  rect?: DOMRect;
  /** The control that unfolds it, while it is closed. */
  opener?: HTMLElement;
}

/** A stretch of text in one style. */
export interface TextRun {
  text: string;
  node: Node;
  link?: HTMLAnchorElement;
  mark?: 'code' | 'struck';
  /** The innermost box that holds it. */
  box?: Box;
  /** Has the page draw it again, if it was drawn only to be read. */
  show?(): Promise<void>;
}

export type Embedder = HTMLIFrameElement | HTMLEmbedElement | HTMLObjectElement;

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
  frame?: Embedder;
}

/** A document's text in reading order. */
export interface Outline {
  /** Parents come before their children. */
  boxes: Box[];
  blocks: Block[];
  videos: HTMLVideoElement[];
  /** Runs that stand for a formula, whose text `writeFormulas` has yet to fill in. */
  formulas: TextRun[];
  /** What the walk met and could not read. */
  gaps: Set<GapCode>;
}

export function sum<T>(items: T[], amount: (item: T) => number): number {
  return items.reduce((total, item) => total + amount(item), 0);
}

export const charsIn = (blocks: Block[]): number => sum(blocks, ({ chars }) => chars);

/** Less text than this is next to nothing: a spinner's label, a lone heading. */
export const NEXT_TO_NOTHING = 60;

export function commonBox(a: Box, b: Box): Box {
  while (a !== b) {
    if (a.depth >= b.depth && a.parent) a = a.parent;
    else if (b.parent) b = b.parent;
    else break;
  }
  return a;
}

/** The nearest box that matches, from this one outwards. */
export function closestBox(box: Box | undefined, matches: (box: Box) => unknown): Box | undefined {
  while (box && !matches(box)) box = box.parent;
  return box;
}
