import { isText } from './blocks/elements.ts';
import type { Block, TextRun } from './blocks/outline.ts';

/** Letters and digits alone, so that a change of spacing, marks or punctuation does not lose a passage. */
const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, '');

/** How much other text may lie between two lines of a passage: buttons and the like that were left out. */
const MAX_SKIP = 600;
const MAX_ANCHORS = 8;
const MAX_CANDIDATES = 500;

interface Match {
  spans: [start: number, end: number][];
  score: number;
}

/** Matches the lines on both sides of the anchor, as near to it as they stand. */
function matchAround(page: string, lines: string[], anchor: number, at: number): Match {
  let start = at;
  let end = at + (lines[anchor]?.length ?? 0);
  const match: Match = { spans: [[start, end]], score: end - start };
  for (const line of lines.slice(anchor + 1)) {
    const skipped = page.slice(end, end + MAX_SKIP + line.length).indexOf(line);
    if (skipped < 0) continue;
    end += skipped + line.length;
    const last = match.spans.at(-1);
    if (last && !skipped) last[1] = end;
    else match.spans.push([end - line.length, end]);
    match.score += line.length - skipped / MAX_SKIP;
  }
  for (const line of lines.slice(0, anchor).reverse()) {
    const from = Math.max(start - MAX_SKIP - line.length, 0);
    const found = page.slice(from, start).lastIndexOf(line);
    if (found < 0) continue;
    match.score += line.length - (start - from - found - line.length) / MAX_SKIP;
    const [first] = match.spans;
    start = from + found;
    if (first?.[0] === start + line.length) first[0] = start;
    else match.spans.unshift([start, start + line.length]);
  }
  return match;
}

/** A node of the page, and where its letters start among all the page's letters. */
interface Piece {
  run: TextRun;
  block: Block;
  start: number;
}

function pieceIndex(pieces: Piece[], position: number): number {
  let low = 0;
  for (let high = pieces.length; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if ((pieces[middle]?.start ?? 0) <= position) low = middle;
    else high = middle;
  }
  return low;
}

/** The part of a node from one of its letters up to another, with the punctuation that clings to them. */
function rangeIn(node: Node, from: number, to: number): Range {
  const range = new Range();
  if (!isText(node)) {
    range.selectNode(node);
    return range;
  }
  range.selectNodeContents(node);
  let seen = 0;
  for (const { 0: word, index } of node.data.matchAll(/[\p{L}\p{N}]+/gu)) {
    if (from > 0 && from >= seen && from < seen + word.length) range.setStart(node, index + from - seen);
    if (to > seen && to <= seen + word.length) {
      const end = index + to - seen;
      range.setEnd(node, end + (/^[^\p{L}\p{N}\s]*/u.exec(node.data.slice(end, end + 9))?.[0].length ?? 0));
      break;
    }
    seen += word.length;
  }
  return range;
}

/** A run that holds part of a passage. */
export interface Found {
  run: TextRun;
  range(): Range;
}

/**
 * Finds the lines of a passage among the blocks, if more than `least` of it is there. Of equal matches, whole
 * blocks and `preferred` ones win.
 */
export function findLines(texts: string[], blocks: Block[], preferred: Set<Block>, least: number): Found[] {
  const lines = texts.map(lettersOf).filter(Boolean);
  const pieces: Piece[] = [];
  const edges = new Set([0]);
  let page = '';
  for (const block of blocks) {
    for (const run of block.runs) {
      const last = pieces.at(-1)?.run;
      if (last?.node !== run.node || last.show !== run.show) pieces.push({ run, block, start: page.length });
      page += lettersOf(run.text);
    }
    edges.add(page.length);
  }

  let best: Match = { spans: [], score: lines.join('').length * least };
  const longestFirst = [...lines.entries()].sort(([, a], [, b]) => b.length - a.length);
  for (const [anchor, line] of longestFirst.slice(0, least ? MAX_ANCHORS : undefined)) {
    let at = page.indexOf(line);
    for (let tried = 0; at >= 0 && tried < MAX_CANDIDATES; tried++, at = page.indexOf(line, at + 1)) {
      const match = matchAround(page, lines, anchor, at);
      const block = pieces[pieceIndex(pieces, at)]?.block;
      const signs = [edges.has(at), edges.has(at + line.length), block && preferred.has(block)];
      match.score += signs.filter(Boolean).length / 4;
      if (match.score > best.score) best = match;
    }
  }
  // One range for each node, since a range cannot cross into a shadow root or a frame.
  return best.spans.flatMap(([from, to]) =>
    pieces
      .slice(pieceIndex(pieces, from), pieceIndex(pieces, to - 1) + 1)
      .map(({ run, start }) => ({ run, range: () => rangeIn(run.node, from - start, to - start) })),
  );
}
