import type { Gap } from '../../content/content.ts';

export const LIMITS = {
  elements: 250_000,
  chars: 5_000_000,
  depth: 600,
  pdfBytes: 100_000_000,
  pdfPages: 2000,
};

const MESSAGES = {
  too_large:
    'The page is too large to read in full. Reading stops at 250,000 elements, 5 million characters or 600 levels of nesting.',
  markup_only:
    'The page shows next to no text, so its markup was read instead. That may include text that is hidden from view.',
  comments_left_out: 'The comments under the article were left out. They are in the whole text of the page.',
  reviews_left_out: 'Only the first customer reviews were read. The rest are in the whole text of the page.',
  no_text: 'The page has no text that can be read.',
  formula: 'A formula is drawn with no source or label, and could not be read.',
  canvas: 'Much of the page is drawn as a picture (a canvas). Any text in it could not be read.',
  embedded_file: 'The page embeds a file that was not read. Open it in a tab of its own.',
  no_transcript: 'A video on the page has no captions or transcript, so what is said in it is unknown.',
};

export type GapCode = keyof typeof MESSAGES;

export const gap = (code: GapCode): Gap => ({ code, message: MESSAGES[code] });
