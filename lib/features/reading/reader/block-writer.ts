import { type Block, type Box, commonBox, sum, type TextRun } from './outline.ts';

/** What the elements around a text make of it. */
export interface Setting {
  box: Box;
  link?: HTMLAnchorElement;
  mark?: TextRun['mark'];
  control?: boolean;
  heading?: number;
  code?: Block['code'];
  /** The Markdown marks that start each line. */
  indent: string;
}

/** A row with more than this is a page laid out with a table, not data. */
const MAX_ROW_CHARS = 1500;
const MAX_CELL_BLOCKS = 8;

/** Gathers the texts of a walk into blocks. */
export class BlockWriter {
  readonly blocks: Block[] = [];
  chars = 0;
  /** The prefix of the next block, when that opens a list item. */
  marker?: string;
  #open?: Block;
  #spaceDue = false;

  write(raw: string, node: Node, setting: Setting): void {
    const { box, link, mark, code, heading } = setting;
    let text = code ? raw : raw.replace(/[\u00ad\u200b\ufeff\u{e0000}-\u{e007f}]/gu, '').replace(/\s+/g, ' ');
    if (!code) {
      const spaced = this.#spaceDue || text.startsWith(' ');
      this.#spaceDue = text.endsWith(' ') || (spaced && !text);
      text = text.trim();
      if (text && spaced && this.#open) text = ` ${text}`;
    }
    if (!text) return;
    this.#open ??= { ...emptyBlock(box), prefix: this.marker ?? setting.indent, heading, code };
    this.marker = undefined;
    this.#open.box = commonBox(this.#open.box, box);
    this.#open.runs.push({ text, node, link, mark });
    this.#open.chars += text.length;
    if (setting.control) this.#open.controlChars += text.length;
    this.chars += text.length;
  }

  space(): void {
    this.#spaceDue = true;
  }

  /** Ends a line. Code and headings stay one block, whatever lines they have. */
  breakLine({ code, heading }: Setting): void {
    const last = this.#open?.runs.at(-1);
    if (heading) this.space();
    else if (!code) this.close();
    else if (last && !last.text.endsWith('\n')) last.text += '\n';
  }

  close(): void {
    if (this.#open?.runs.some(({ text }) => /[^\s☐]/.test(text))) this.blocks.push(this.#open);
    this.#open = undefined;
  }

  frame(frame: HTMLIFrameElement, box: Box): void {
    this.close();
    this.blocks.push({ ...emptyBlock(box), frame });
  }

  /** Joins the last blocks into a table row, if they look like one. `starts` has each column's first block. */
  joinRow(starts: number[], box: Box, table: Element, header: boolean): void {
    const [first] = starts;
    if (first === undefined || starts.length < 2) return;
    const ends = [...starts.slice(1), this.blocks.length];
    if (starts.some((start, column) => (ends[column] ?? start) - start > MAX_CELL_BLOCKS)) return;
    const parts = this.blocks.slice(first);
    const chars = sum(parts, (part) => part.chars);
    if (!chars || chars > MAX_ROW_CHARS) return;
    if (parts.some(({ row, frame, code, runs }) => row || frame || (code && hasLines(runs)))) return;
    const cells = starts.map((start, column) => this.blocks.slice(start, ends[column]).flatMap(spacedRuns));
    this.blocks.length = first;
    this.blocks.push({
      ...emptyBlock(box),
      runs: cells.flat(),
      chars,
      controlChars: sum(parts, (part) => part.controlChars),
      row: { table, cells, header },
    });
  }
}

function emptyBlock(box: Box): Block {
  return { box, runs: [], chars: 0, controlChars: 0, prefix: '' };
}

function hasLines(runs: TextRun[]): boolean {
  return runs.some(({ text }) => text.includes('\n'));
}

function spacedRuns({ runs }: Block): TextRun[] {
  return runs.map((run, index) => (index ? run : { ...run, text: ` ${run.text}` }));
}
