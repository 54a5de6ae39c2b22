import type { Box, Outline } from '../blocks/outline.ts';
import { KIND, kindsOf } from './vocabulary.ts';

/** The blocks from `start` up to, but without, `end`. */
export interface Span {
  start: number;
  end: number;
}

/** The blocks that a box holds. Boxes that hold the same ones are one region. */
export interface Region extends Span {
  /** The outermost. */
  box: Box;
  parent?: Region;
  /** What its tags, roles and names call it, as bits of `KIND`. */
  kinds: number;
  /** Its own kinds and those of the regions around it. */
  within: number;
}

/** Every region, parents first, so that the first is the whole page. `homes` has each block's innermost one. */
export function toRegions(
  { boxes, blocks }: Outline,
  titleWords: Set<string>,
): { regions: Region[]; homes: Region[] } {
  const spans = new Map<Box, Span>();
  blocks.forEach((block, index) => {
    for (let box: Box | undefined = block.box; box; box = box.parent) {
      const span = spans.get(box);
      if (span) span.end = index + 1;
      else spans.set(box, { start: index, end: index + 1 });
    }
  });
  const regions: Region[] = [];
  const byBox = new Map<Box | undefined, Region>();
  const known = new Map<string, number>();
  boxes.forEach((box) => {
    const span = spans.get(box);
    if (!span) return;
    const parent = byBox.get(box.parent);
    let region = parent;
    if (region?.start !== span.start || region.end !== span.end) {
      region = { start: span.start, end: span.end, box, parent, kinds: 0, within: parent?.within ?? 0 };
      regions.push(region);
    }
    const key = `${box.tag} ${box.role} ${box.names}`;
    const kinds = known.get(key) ?? kindsOf(box, titleWords);
    known.set(key, kinds);
    region.kinds |= kinds | (box.fixed ? KIND.fixed : 0);
    region.within |= region.kinds;
    byBox.set(box, region);
  });
  return { regions, homes: blocks.flatMap(({ box }) => byBox.get(box) ?? []) };
}
