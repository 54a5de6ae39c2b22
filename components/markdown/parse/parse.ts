import type { Links } from 'marked';
import { type Block, type LexedBlock, lexBlocks } from './lex-blocks.ts';

/** The part of a text that nothing appended can change. */
interface Settled {
  source: string;
  blocks: Block[];
  links: Links;
  /** The finished items, rows or lines of a block that is still growing. */
  head?: Block;
  /** Put before the remaining text, it makes the lexer continue `head`: a table's header or a code fence. */
  opener: string;
}

export interface Parsed {
  blocks: Block[];
  /** The targets of reference links, by label. */
  links: Links;
  settled: Settled;
  /** How far the text had complete lines. */
  linesEnd: number;
}

const STEP = 2_000;
const NOTHING: Settled = { source: '', blocks: [], links: Object.create(null), opener: '' };

/** Given the result for an earlier state of the text, lexes only the tail and keeps the other blocks' identity. */
export function parse(text: string, previous?: Parsed): Parsed {
  const linesEnd = text.lastIndexOf('\n') + 1;
  // Comparing slices is many times faster than startsWith.
  const reusable = previous && text.slice(0, previous.settled.source.length) === previous.settled.source;
  let settled = reusable ? previous.settled : NOTHING;
  // marked is quadratic on some texts, so a long one is read in steps, each at least as long as the open tail.
  for (let end = reusable ? Math.min(previous.linesEnd, linesEnd) : 0; end < linesEnd; ) {
    end = text.indexOf('\n', end + Math.max(STEP, end - settled.source.length)) + 1 || linesEnd;
    settled = settle(settled, text.slice(0, end));
  }

  const tail = lexTail(settled, text).map(({ block }) => block);
  const links = withDefinitions(settled.links, tail);
  const sameLinks = previous && (links === previous.links || equalLinks(links, previous.links));
  return {
    blocks: settled.blocks.concat(tail),
    links: sameLinks ? previous.links : links,
    settled,
    linesEnd,
  };
}

function lexTail({ source, opener, head }: Settled, text: string): LexedBlock[] {
  const lexed = lexBlocks(opener + text.slice(source.length));
  if (head && lexed[0]) lexed[0].block = join(head, lexed[0].block);
  return lexed;
}

function join(head: Block, rest: Block): Block {
  if (head.type === 'list' && rest.type === 'list') return { ...head, items: head.items.concat(rest.items) };
  if (head.type === 'table' && rest.type === 'table') return { ...head, rows: head.rows.concat(rest.rows) };
  if (head.type === 'code' && rest.type === 'code') return { ...head, text: head.text + rest.text };
  return rest;
}

/** Takes complete lines only, since half a line can look like the start of a block that it is not. */
function settle(settled: Settled, lines: string): Settled {
  const lexed = lexTail(settled, lines);
  const last = lexed.pop();
  if (!last) return settled;
  // An indented line reads differently after a definition, so the two are lexed together.
  if (lexed.at(-1)?.block.type === 'definition' && /^\s/.test(last.token.raw)) return settled;

  const finished = lexed.map(({ block }) => block);
  const { length, head, opener = '' } = finishedPart(last, finished.length ? undefined : settled.head);
  return {
    source: lines.slice(0, settled.source.length - settled.opener.length + last.start + length),
    blocks: settled.blocks.concat(finished),
    links: withDefinitions(settled.links, finished),
    head,
    opener,
  };
}

/** How much of a growing block's source is final, and what that part holds. */
function finishedPart(
  { block, token }: LexedBlock,
  earlier: Block | undefined,
): { length: number; head?: Block; opener?: string } {
  if (block.type === 'list' && token.type === 'list' && block.items.length > 1) {
    const length = token.items.slice(0, -1).reduce((sum, { raw }) => sum + raw.length, 0);
    return { length, head: { ...block, items: block.items.slice(0, -1) } };
  }
  if (block.type === 'table') {
    const opener = `${token.raw.split('\n', 2).join('\n')}\n`;
    return { length: token.raw.replace(/\n$/, '').length + 1, head: block, opener };
  }
  const fence = block.type === 'code' && /^[`~].*\n/.exec(token.raw);
  if (fence) {
    const [opener] = fence;
    // The last line stays in the tail, since it may be the closing fence.
    const length = Math.max(opener.length, token.raw.trimEnd().lastIndexOf('\n') + 1);
    const lines = { ...block, text: token.raw.slice(opener.length, length) };
    return { length, head: earlier ? join(earlier, lines) : lines, opener };
  }
  return { length: 0 };
}

function withDefinitions(links: Links, blocks: Block[]): Links {
  let result = links;
  for (const block of blocks) {
    if (block.type !== 'definition' || block.label in result) continue;
    if (result === links) result = Object.assign(Object.create(null), links);
    result[block.label] = { href: block.href };
  }
  return result;
}

function equalLinks(a: Links, b: Links): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
