import type { PageContent } from '../../content/content.ts';
import { candidates, contentLines, type Point } from './candidates.ts';
import { keySentences } from './key-sentences.ts';
import { entriesOf, listingPoints } from './listing.ts';
import { productPoints } from './product.ts';
import { threadPoints } from './thread.ts';

/** A page with less of its text in full sentences, and enough linked entries, is a list. */
const MIN_PROSE_SHARE = 0.25;
/** So is one whose entries have their own headings, and take no more than this each. */
const MAX_ENTRY_CHARS = 600;

const size = (texts: { text: string }[]): number => texts.reduce((sum, { text }) => sum + text.length, 0);

/** A summary that fits the page's kind. */
export function mainPoints(content: PageContent, most?: number): Point[] {
  const lines = contentLines(content);
  const all = candidates(lines);
  const entries = entriesOf(lines);
  // A forum's index has a thread's address, but its headings are topics and not the names of people.
  const isIndex =
    entries.filter(({ name, lines: [own] }) => own?.heading && name.split(' ').length > 3).length > 4;
  const kind = content.shape?.kind;
  const fitted =
    kind === 'product'
      ? productPoints(content, lines)
      : kind === 'thread' && !isIndex && threadPoints(content, lines);
  if (fitted) return fitted;

  const isProse = size(all.filter(({ form }) => form > 0.5)) >= MIN_PROSE_SHARE * size(lines);
  const areCards =
    entries.filter(({ price, lines: [own] }) => price || own?.heading).length > size(lines) / MAX_ENTRY_CHARS;
  return entries.length && (!isProse || areCards)
    ? listingPoints(lines, entries, content.title)
    : keySentences(all, content.title, most);
}
