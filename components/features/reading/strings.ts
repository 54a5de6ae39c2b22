import { REMARKS } from '../../../lib/features/reading/content/remarks.ts';

export const readingStrings = {
  ...REMARKS,
  citation: 'Source {n}',
  citationPage: 'page {page}',
  receiptAll: 'Read all of “{title}”',
  receiptMain: 'Read the main content of “{title}”',
  receiptLimited: 'Read “{title}”, within the limits below',
  receiptPart: 'Read {percent}% of “{title}”',
  receiptSections: 'Read all of “{title}”, section by section',
  receiptSite: 'Searched this site. Passages read: {count}. Pages: {pages}.',
  receiptRecall: 'Searched what you have read. Passages: {count}. Pages: {pages}.',
  summaryLength: 'Length of a summary',
  summaryLength_short: 'Brief',
  summaryLength_usual: 'Standard',
  summaryLength_long: 'Detailed',
  receiptLocal: 'Taken from “{title}”. Nothing was sent.',
  receiptEarlier: 'Earlier: {receipt}',
  receiptLeftOut: '{count} of {total} passages were left out.',
  receiptSent: 'The exact text that was sent',
  receiptPicked: 'The passages that were picked',
  receiptNone: 'No page was read for this answer.',
  receiptNoneNew: 'The page was not read again for this answer.',
  sources: 'Sources:',
  sourceMissing: 'No such passage was read.',
};

export const checkStrings = {
  quotationsUnsupported: 'Not found in the text that was read:',
  claimUnsupported: 'Not in the cited passage: {missing}',
  citationsMatched: 'The model cited nothing, so its sentences were matched to the page by their words.',
};
