import type { Passage } from './content.ts';
import { plainText } from './plain-text.ts';

const EDGE_WORDS = 5;

/** A dash is part of the directive's syntax, and `encodeURIComponent` leaves it alone. */
const encode = (text: string): string => encodeURIComponent(text.toWellFormed()).replaceAll('-', '%2D');

/** Each term must lie within one block of the page and end between words. */
function edges(line: string): [start: string, end: string] | [whole: string] {
  const words = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(line)].filter(
    (it) => it.isWordLike,
  );
  if (words.length <= 2 * EDGE_WORDS) return [line];
  return [line.slice(0, words[EDGE_WORDS]?.index).trim(), line.slice(words.at(-EDGE_WORDS)?.index)];
}

/** A link that opens the page at the passage: by page in a PDF, by time in a video, and otherwise by its text. */
export function textFragmentUrl(url: string, passage: Passage): string {
  const [address = '', fragment = ''] = url.split('#');
  if (passage.page !== undefined) return `${address}#page=${passage.page}`;
  if (passage.seconds !== undefined) return `${address}#t=${passage.seconds}`;
  // The marks for powers and checkboxes are the reader's, not the page's.
  const lines = plainText(passage.markdown)
    .split(/[\n\t☐☑⊟✓✗]|[\^_](?:\(.*?\)|[-−]?\w+)|\\\S+/)
    .map((line) => line.trim());
  const longest = lines.reduce((best, line) => (line.length > best.length ? line : best), '');
  if (!longest) return url;
  return `${address}#${fragment.split(':~:')[0]}:~:text=${edges(longest).map(encode).join(',')}`;
}
