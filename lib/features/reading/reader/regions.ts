import type { Block, Box, Outline } from './outline.ts';

/** The blocks from `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** A box with the blocks it holds. */
export interface Region extends Span {
  box: Box;
  parent?: Region;
  children: Region[];
  /** Whether a `p` is among its children. */
  hasParagraphs?: boolean;
}

/** Every box that holds a block, parents first. The first is the whole page. */
export function toRegions({ boxes, blocks }: Outline): Region[] {
  const byBox = new Map<Box | undefined, Region>();
  for (const [index, block] of blocks.entries()) {
    const region = byBox.get(block.box);
    if (region) region.end = index + 1;
    else byBox.set(block.box, { box: block.box, children: [], start: index, end: index + 1 });
  }
  for (const box of boxes.toReversed()) {
    const region = byBox.get(box);
    if (!region || !box.parent) continue;
    const parent = byBox.get(box.parent) ?? { box: box.parent, children: [], start: region.start, end: 0 };
    byBox.set(box.parent, parent);
    parent.start = Math.min(parent.start, region.start);
    parent.end = Math.max(parent.end, region.end);
    parent.children.push(region);
    parent.hasParagraphs ||= box.tag === 'p';
    region.parent = parent;
  }
  return boxes.flatMap((box) => byBox.get(box) ?? []);
}

export type Measure = (span: Span) => number;

/** Sums an amount over any span of blocks in constant time. */
export function measure(blocks: Block[], amount: (block: Block, index: number) => number): Measure {
  const totals = [0];
  for (const [index, block] of blocks.entries()) totals.push((totals[index] ?? 0) + amount(block, index));
  return ({ start, end }) => (totals[end] ?? 0) - (totals[start] ?? 0);
}

function isInside(region: Region | undefined, matches: (outer: Region) => boolean): boolean {
  return !!region?.parent && (matches(region.parent) || isInside(region.parent, matches));
}

/** Whether a region around this one has such a tag or role. */
export function isWithin(region: Region, kind: RegExp): boolean {
  return isInside(region, ({ box }) => kind.test(box.tag) || kind.test(box.role));
}

export const isMain = ({ box }: Region): boolean => box.tag === 'main' || box.role === 'main';
export const isDialog = ({ box }: Region): boolean => box.tag === 'dialog' || box.role.endsWith('dialog');

/** A dialog that lies over the page is what the user is looking at, unless it only begs. */
export function isOpenDialog(region: Region): boolean {
  if (!isDialog(region) || /cookie|consent|newsletter|subscribe|signup|promo/i.test(region.box.names))
    return false;
  return !!region.box.fixed || isInside(region, ({ box }) => !!box.fixed);
}

export const isInOpenDialog = (region: Region): boolean => isInside(region, isOpenDialog);
