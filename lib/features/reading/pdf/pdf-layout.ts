import { escapeLineStart, escapeText } from '../reader/blocks/markdown.ts';
import { splitText } from '../reader/split.ts';
import { gather } from '../reader/text-document.ts';

/** A piece of text as a PDF places it, in points from the bottom left of the page. */
export interface Placed {
  text: string;
  y: number;
  size: number;
  endsLine: boolean;
}

type Line = Omit<Placed, 'endsLine'>;

/** The dots of a table of contents, each of which would cost a token. */
const DOT_LEADER = /(?: ?\.){5,} ?/g;
const BULLET = /^(?:[•◦▪●–-]|\d{1,2}[.)])\s/;

export function toLines(pieces: Placed[]): Line[] {
  const lines: Line[] = [];
  let open: Line | undefined;
  for (const { text, y, size, endsLine } of pieces) {
    if (text.trim() && (!open || Math.abs(y - open.y) > Math.max(size, open.size))) {
      open = { text: '', y, size };
      lines.push(open);
    }
    if (open) open.text += text;
    if (endsLine) open = undefined;
  }
  return lines.map((line) => ({
    ...line,
    text: line.text.replace(/\s+/g, ' ').replace(DOT_LEADER, ' … ').trim(),
  }));
}

/** The font size that most of the text has. */
export function bodySize(lines: Line[]): number {
  const chars = new Map<number, number>();
  for (const { size, text } of lines)
    chars.set(Math.round(size), (chars.get(Math.round(size)) ?? 0) + text.length);
  return [...chars].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

/** A PDF has no paragraphs. They are told by a wider gap between lines, or a change of size. */
export function toPassages(lines: Line[], body: number): string[] {
  const steps = lines.map(({ y }, index) => (lines[index - 1]?.y ?? y) - y);
  const usualStep = steps.filter((step) => step > 0).sort((a, b) => a - b)[Math.floor(lines.length / 3)] ?? 0;
  const paragraphs: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    const before = lines[index - 1]?.text ?? '';
    const step = steps[index] ?? 0;
    const widestStep = Math.max(Math.min(1.25 * usualStep, 2.6 * line.size), 1.4 * line.size);
    if (!open || step > widestStep || Math.abs(line.size - open.size) > 1) paragraphs.push({ ...line });
    // The rows of a table and the items of a list keep their own lines.
    else if (BULLET.test(line.text) || /\d%?$/.test(before) || before.length < 30)
      open.text += `\n${line.text}`;
    else if (/\p{Ll}-$/u.test(before) && /^\p{Ll}/u.test(line.text))
      open.text = open.text.slice(0, -1) + line.text;
    else open.text += ` ${line.text}`;
  }
  return gather(
    paragraphs.flatMap(({ text, size }) => {
      if (size >= 1.15 * body && text.length < 150) return `## ${escapeText(text.replaceAll('\n', ' '))}`;
      return splitText(text).map((piece) =>
        escapeText(piece.trim()).split('\n').map(escapeLineStart).join('\n'),
      );
    }),
  );
}
