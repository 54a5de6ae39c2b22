export const readingStrings = {
  citation: 'Source {n}',
  citationPage: 'page {page}',
  receiptAll: 'Read all of “{title}”',
  receiptPart: 'Read {percent}% of “{title}”',
  receiptSections: 'Read all of “{title}”, section by section',
  receiptLocal: 'Taken from “{title}”. Nothing was sent.',
  receiptEarlier: 'Earlier: {receipt}',
  receiptLeftOut: '{count} of {total} passages were left out.',
  receiptSent: 'The exact text that was sent',
  receiptPicked: 'The passages that were picked',
  receiptNone: 'No page was read for this answer.',
  quotationsUnsupported: 'Not found in the text that was read:',
};
