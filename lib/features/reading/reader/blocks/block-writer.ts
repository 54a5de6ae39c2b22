import { type Block, type Box, commonBox, type Embedder, type TextRun } from './outline.ts';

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

const INVISIBLE = /[\u00ad\u200b\ufeff\u{e0000}-\u{e007f}]/gu;

/** Gathers the texts of a walk into blocks. */
export class BlockWriter {
  readonly blocks: Block[] = [];
  chars = 0;
  /** The prefix of the next block, when that opens a list item. */
  marker?: string;
  /** The block that was last written to, while more may still be joined to it. */
  last?: Block;
  isOpen = false;
  /** Keeps the line open for the next text, whatever breaks come before it. */
  holds = false;
  spaceDue = false;

  write(raw: string, node: Node, setting: Setting): TextRun | undefined {
    const { box, code } = setting;
    let text = raw;
    if (!code) {
      if (/[^ -~]| {2}/.test(raw)) text = raw.replace(INVISIBLE, '').replace(/\s+/g, ' ');
      const spaced = this.spaceDue || text.startsWith(' ');
      this.spaceDue = text.endsWith(' ') || (spaced && !text);
      text = text.trim();
      if (text && spaced && this.isOpen) text = ` ${text}`;
    }
    if (!text) return undefined;
    let block = this.last;
    if (block && this.isOpen) block.box = commonBox(block.box, box);
    else {
      block = emptyBlock(box);
      block.prefix = this.marker ?? setting.indent;
      block.heading = setting.heading;
      block.code = code;
      this.blocks.push(block);
    }
    const run = { text, node, box, link: setting.link, mark: setting.mark };
    block.runs.push(run);
    block.chars += text.length;
    if (setting.control) block.controlChars += text.length;
    this.chars += text.length;
    this.last = block;
    this.isOpen = true;
    this.holds = false;
    this.marker = undefined;
    return run;
  }

  /** The last characters that were written. */
  tail(): string {
    const runs = this.last?.runs.slice(-4) ?? [];
    return runs.reduce((tail, { text }) => (tail + text).slice(-24), '');
  }

  /** Lets the next text go on from the last, though a line's end or a space has come between them. */
  rejoin(): void {
    this.isOpen = !!this.last;
    this.spaceDue = false;
  }

  /** Ends a line. Code and headings stay one block, whatever lines they have. */
  breakLine(setting: Setting): void {
    if (!this.isOpen) return;
    if (setting.heading || this.holds) this.spaceDue = true;
    else if (!setting.code) this.isOpen = false;
    else {
      const run = this.last?.runs.at(-1);
      if (run && !run.text.endsWith('\n')) run.text += '\n';
    }
  }

  /** Ends the block for good. */
  close(): void {
    if (this.last?.code && !this.last.runs.some(({ text }) => /\S/.test(text))) this.blocks.pop();
    this.last = undefined;
    this.isOpen = false;
  }

  frame(frame: Embedder, box: Box): void {
    this.close();
    this.blocks.push({ ...emptyBlock(box), frame });
  }
}

export function emptyBlock(box: Box): Block {
  return { box, runs: [], chars: 0, controlChars: 0, prefix: '', heading: undefined, code: undefined };
}
