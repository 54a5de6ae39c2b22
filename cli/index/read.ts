/** The name by which robots.txt can address the crawler. */
export const AGENT = 'Sidelong';

/** A line of Markdown, or some code. */
export interface Block {
  markdown: string;
  isHeading?: boolean;
  isCode?: boolean;
  /** For a table's row: the table's first two lines. */
  head?: string;
  /** For a PDF: its page. The block is then a whole passage. */
  page?: number;
}

/** What one file holds. Addresses are as it writes them. */
export interface Read {
  title?: string;
  blocks: Block[];
  /** Such as `noindex, nofollow`. */
  robots?: string;
  base?: string;
  canonical?: string;
  /** For Markdown: where it is published. */
  permalink?: string;
  links?: string[];
}

/** With its path below the site's root. */
export type Page = Read & { path: string };

/** Where the pages that were read go, and those that could not be. */
export interface Harvest {
  add(page: Page): void;
  /** A page that is not `gone` keeps the text that the index had for it. */
  fail(path: string, cause: string, gone?: boolean): void;
}

/** Whether robots rules hold the directive, or `none`. As a limit's value, `none` forbids nothing. */
export function forbids(robots: string | undefined, directive: 'noindex' | 'nofollow'): boolean {
  const words = (robots ?? '')
    .toLowerCase()
    .replace(/max-[\w-]+\s*:\s*none/g, '')
    .split(/[^\w-]+/);
  return words.includes(directive) || words.includes('none');
}
