import { gather } from '../reader/text-document.ts';
import type { Phrase } from './lines.ts';
import { heading, paragraphsOf, tableParts } from './markdown.ts';
import { findTables } from './tables.ts';

type Line = Pick<Phrase, 'text' | 'y' | 'size' | 'line'>;

const BULLET = /^(?:[•◦▪●–☑☐-]|\d{1,2}[.)])\s/;
/** Scripts with no spaces, whose lines may break anywhere. */
const UNSPACED = /^[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303fー，：；！？（）]/u;

/** The font size that most of the text has. */
export function bodySize(phrases: Phrase[]): number {
  const chars = new Map<number, number>();
  for (const { size, text } of phrases)
    chars.set(Math.round(size), (chars.get(Math.round(size)) ?? 0) + text.length);
  return [...chars].sort(([, a], [, b]) => b - a)[0]?.[0] ?? 0;
}

function joined(text: string, before: string, line: string): string {
  if (BULLET.test(line)) return `${text}\n${line}`;
  if (UNSPACED.test(before.slice(-1)) && UNSPACED.test(line)) return text + line;
  // The lines of an address or a form stay apart.
  if (/\d%?$/.test(before) || before.length < 30) return `${text}\n${line}`;
  if (/\p{Ll}[-\u00ad‐]$/u.test(before) && /^\p{Ll}/u.test(line)) return text.slice(0, -1) + line;
  return `${text} ${line}`;
}

/** A page has no paragraphs. They are told by a wider gap between lines, or a change of size. */
function prose(lines: Line[], body: number): string[] {
  const steps = lines.map(({ y }, index) => (lines[index - 1]?.y ?? y) - y);
  const usualStep = steps.filter((step) => step > 0).sort((a, b) => a - b)[Math.floor(lines.length / 3)] ?? 0;
  const paragraphs: Line[] = [];
  for (const [index, line] of lines.entries()) {
    const open = paragraphs.at(-1);
    const widestStep = Math.max(Math.min(1.25 * usualStep, 2.6 * line.size), 1.4 * line.size);
    if (!open || (steps[index] ?? 0) > widestStep || Math.abs(line.size - open.size) > 1)
      paragraphs.push({ ...line });
    else open.text = joined(open.text, lines[index - 1]?.text ?? '', line.text);
  }
  return paragraphs.flatMap(({ text, size }) =>
    size >= 1.15 * body && text.length < 150 ? heading(text) : paragraphsOf(text),
  );
}

/** One page's passages. `body` is the size of the document's ordinary text. */
export function toPassages(phrases: Phrase[], body: number): string[] {
  const tableOf = new Map(
    findTables(phrases).flatMap((table) => table.phrases.map((it) => [it, table] as const)),
  );
  const passages: string[] = [];
  let lines: Line[] = [];
  for (const phrase of phrases) {
    const table = tableOf.get(phrase);
    const open = lines.at(-1);
    if (table?.phrases[0] === phrase) {
      passages.push(...gather([...prose(lines, body), ...tableParts(table.rows)]));
      lines = [];
    } else if (table) continue;
    else if (open?.line === phrase.line) open.text += ` ${phrase.text}`;
    else lines.push({ ...phrase });
  }
  return [...passages, ...gather(prose(lines, body))];
}
