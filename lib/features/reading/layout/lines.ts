import { hasRightToLeft, inReadingOrder, isRightToLeft, ordinary } from './characters.ts';

/** Text as it is drawn, from left to right, in points from the bottom left of its page. */
export interface Placed {
  text: string;
  x: number;
  /** Of the baseline. */
  y: number;
  width: number;
  size: number;
}

/** Words that stand together on a line, in reading order: all of a line of prose, or one cell of a row. */
export interface Phrase extends Placed {
  /** The number of its line, in the order of drawing. */
  line: number;
}

/** Gaps, as shares of the font's size. */
const WORD_GAP = 0.13;
const CELL_GAP = 0.8;
/** The dots of a table of contents, each of which would cost a token. */
const DOT_LEADER = /(?: ?\.){5,} ?/g;

export const rightOf = ({ x, width }: Placed): number => x + width;

export const onOneLine = (a: Placed, b: Placed): boolean =>
  Math.abs(a.y - b.y) <= 0.55 * Math.max(a.size, b.size);

/** Keeps the order of drawing, which in nearly every file is the order of reading. */
export function toLines(pieces: Placed[]): Placed[][] {
  const lines: Placed[][] = [];
  let largest: Placed | undefined;
  for (const piece of pieces) {
    if (largest && onOneLine(largest, piece)) {
      lines.at(-1)?.push(piece);
      if (piece.size > largest.size) largest = piece;
    } else {
      lines.push([piece]);
      largest = piece;
    }
  }
  return lines;
}

/** Small text above or below the line gets a mark, or 10³ would read as 103. */
function withLevel({ text, y, size }: Placed, base: Placed): string {
  const rise = (y - base.y) / base.size;
  const mark = size > 0.9 * base.size ? '' : rise > 0.2 ? '^' : rise < -0.1 ? '_' : '';
  if (!mark || !/[\p{L}\d]/u.test(text) || /^(?:st|nd|rd|th)$/.test(text) || hasRightToLeft(base.text))
    return text;
  return /^[-−]?[\p{L}\d]+$/u.test(text) ? mark + text : `${mark}(${text})`;
}

function phrasesOf(pieces: Placed[], line: number): Phrase[] {
  const phrases: Phrase[] = [];
  let last: Placed | undefined;
  for (const piece of pieces.toSorted((a, b) => a.x - b.x)) {
    // Bold type is sometimes made by drawing the text twice.
    if (last?.text === piece.text && piece.x - last.x < 0.2 * piece.width) continue;
    last = piece;
    const open = phrases.at(-1);
    const gap = open ? (piece.x - rightOf(open)) / Math.max(open.size, piece.size) : 0;
    if (!open || gap > CELL_GAP) {
      phrases.push({ ...piece, line });
      continue;
    }
    open.text += gap > WORD_GAP ? ` ${piece.text}` : withLevel(piece, open);
    open.width = Math.max(open.width, rightOf(piece) - open.x);
    if (piece.size > open.size && open.text.length < piece.text.length + 4)
      Object.assign(open, { y: piece.y, size: piece.size });
  }
  for (const phrase of phrases) {
    const text = hasRightToLeft(phrase.text) ? inReadingOrder(phrase.text) : phrase.text;
    phrase.text = ordinary(text).replace(DOT_LEADER, ' … ').trim();
  }
  const shown = phrases.filter(({ text }) => text);
  return isRightToLeft(shown.map(({ text }) => text).join('')) ? shown.reverse() : shown;
}

export const toPhrases = (lines: Placed[][]): Phrase[] => lines.flatMap(phrasesOf);
