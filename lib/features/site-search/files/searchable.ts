import type { IndexedPage } from './format.ts';

/** An index, wherever it is kept. */
export interface Searchable {
  passages: number;
  /** How many passages have the term, and postings for some: an id times `WEIGHTS`, plus the term's weight there. */
  postings(term: string): Promise<{ count: number; postings: number[] }>;
  /** With its page's whole address. */
  part(slot: number): Promise<IndexedPage | undefined>;
  /** The terms that start with the word's first letter. Of two that a typo could mean, the earlier is taken. */
  termsLike(word: string): Promise<string[]>;
}
