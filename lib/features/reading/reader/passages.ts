import { fenced } from '../../../base/markdown.ts';
import { escapeLineStart, inlineMarkdown, textOf } from './blocks/markdown.ts';
import { type Block, closestBox, type Embedder, type TextRun } from './blocks/outline.ts';
import { MAX_PASSAGE_CHARS, splitText } from './split.ts';

/** Short lines, list items and rows gather until a passage has this much text. */
const GATHERED_CHARS = 500;
/** A line of this length is a paragraph, which ends its passage. */
const PARAGRAPH_CHARS = 100;

function splitRuns(runs: TextRun[]): TextRun[][] {
  const pieces = splitText(textOf(runs));
  if (pieces.length === 1) return [runs];
  const rest = runs.toReversed();
  return pieces.map(({ length }) => {
    const piece: TextRun[] = [];
    for (let room = length, run = rest.pop(); run; run = room > 0 ? rest.pop() : undefined) {
      piece.push({ ...run, text: run.text.slice(0, room) });
      if (run.text.length > room) rest.push({ ...run, text: run.text.slice(room) });
      room -= run.text.length;
    }
    return piece;
  });
}

const tableRow = (cells: string[]): string => `|${cells.join('|')}|`;

/** Groups blocks into Markdown passages. A frame that the walk could not enter stays in its place. */
export function toPassages(blocks: Block[]): (string | Embedder)[] {
  const passages: (string | Embedder)[] = [];
  const linked = new Set<string>();
  const widths = new Map<Element, number>();
  const headers = new Map<Element, string[]>();
  let open = { markdown: '', chars: 0, onlyHeadings: true };
  let openTable: Element | undefined;

  function close(): void {
    if (open.markdown) passages.push(open.markdown);
    open = { markdown: '', chars: 0, onlyHeadings: true };
    openTable = undefined;
  }

  function add(markdown: string, chars: number, heading = false): void {
    if (!open.onlyHeadings && (heading || open.chars + chars > MAX_PASSAGE_CHARS)) close();
    if (open.chars >= GATHERED_CHARS) close();
    open.markdown += open.markdown ? `\n${markdown}` : markdown;
    open.chars += chars;
    open.onlyHeadings &&= heading;
  }

  function addRow({ table, cells, header }: NonNullable<Block['row']>, chars: number): void {
    const texts = cells.map((runs) => inlineMarkdown(runs, linked).replaceAll('|', '\\|'));
    const isHead = header && !headers.has(table);
    if (!headers.has(table)) headers.set(table, header ? texts : []);
    if (openTable === table && open.chars < GATHERED_CHARS) {
      open.markdown += `\n${tableRow(texts)}`;
      open.chars += chars;
      return;
    }
    if (!open.onlyHeadings) close();
    const head = Array.from({ length: widths.get(table) ?? 0 }, (_, i) => headers.get(table)?.[i] ?? '');
    const lines = [head, head.map(() => '-'), ...(isHead ? [] : [texts])];
    add(lines.map(tableRow).join('\n'), isHead ? 0 : chars);
    openTable = table;
  }

  function addCode(runs: TextRun[], language: string): void {
    for (const piece of splitText(textOf(runs))) {
      const code = piece.replace(/^\n+/, '').trimEnd();
      if (code) add(fenced(code, language), code.length);
      close();
    }
  }

  function addText({ runs, prefix, heading, box }: Block): void {
    for (const [index, piece] of splitRuns(runs).entries()) {
      const text = textOf(piece);
      const line = inlineMarkdown(piece, linked);
      if (heading) add(`${'#'.repeat(heading)} ${escapeLineStart(line)}`, text.length, true);
      else {
        // Indentation that opens a passage would make it code.
        const marks = index ? '' : open.markdown ? prefix : prefix.trimStart();
        add((marks.trim() ? marks : '') + escapeLineStart(line), text.length);
        const isParagraph = text.length >= PARAGRAPH_CHARS || (box.tag === 'p' && /[.!?。]$/.test(text));
        if (isParagraph && !/[-.] $/.test(prefix)) close();
      }
    }
  }

  for (const { row } of blocks) {
    if (row) widths.set(row.table, Math.max(widths.get(row.table) ?? 0, row.cells.length));
  }
  // A citation can open only one tab, so each fold has passages of its own, with its label.
  const folds = blocks.map(({ box }) => closestBox(box, ({ opener }) => opener));
  for (const [index, block] of blocks.entries()) {
    const [before, fold, next] = [folds[index - 1], folds[index], folds[index + 1]];
    if (before ? before !== fold : !fold && next && !open.onlyHeadings) close();
    if (block.frame || (openTable && !block.row)) close();
    if (block.frame) passages.push(block.frame);
    else if (block.row) addRow(block.row, block.chars);
    else if (block.code) addCode(block.runs, block.code.language);
    else addText(block);
  }
  close();
  return passages;
}
