import { httpUrl } from '../../common/url.ts';
import { plainText } from '../../page/reader/plain-text.ts';
import type { CitedPassage } from './citations.ts';

const FRAGMENT_CHARS = 60;

/** A text fragment matches whole words only. */
function wholeWords(text: string, side: 'first' | 'last'): string {
  if (text.length <= FRAGMENT_CHARS) return text;
  const segments = new Intl.Segmenter(undefined, { granularity: 'word' }).segment(text);
  const cut = segments.containing(side === 'first' ? FRAGMENT_CHARS : text.length - FRAGMENT_CHARS)?.index;
  return (side === 'first' ? text.slice(0, cut || undefined) : text.slice(cut)).trim();
}

function textDirective(markdown: string): string {
  // Each end of the range must lie within one block of the page.
  const blocks = plainText(markdown)
    .split(/[\n\t]/)
    .map((block) => block.trim())
    .filter(Boolean);
  const [first = '', last = ''] = [blocks[0], blocks.at(-1)];
  const ends =
    blocks.length === 1 && first.length <= 3 * FRAGMENT_CHARS
      ? [first]
      : [wholeWords(first, 'first'), wholeWords(last, 'last')];
  return ends.map((end) => encodeURIComponent(end.toWellFormed()).replaceAll('-', '%2D')).join();
}

/** An address that opens the page at the passage. Only a web page has one. */
export function passageLink({ url, passage }: CitedPassage): string | undefined {
  const link = httpUrl(url);
  if (!link) return undefined;
  if (passage.page !== undefined) link.hash = `page=${passage.page}`;
  else if (passage.seconds !== undefined) link.hash = `t=${Math.floor(passage.seconds)}`;
  else link.hash = `${link.hash.replace(/:~:.*/, '')}:~:text=${textDirective(passage.markdown)}`;
  return link.href;
}
