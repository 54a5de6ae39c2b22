// Reads what a page draws only when it is scrolled or clicked, and leaves the page as it was.
import { serial } from '../../../../base/async.ts';
import { isOwnInterface } from '../../../../page/off-limits.ts';
import { isElement } from '../../../../page/tree.ts';
import type { Gap } from '../../content/content.ts';
import { gap } from '../blocks/gaps.ts';
import { type Block, type Box, closestBox, type Outline } from '../blocks/outline.ts';
import type { Unread } from '../blocks/unread.ts';
import { lookAtElement, type Reading } from '../walk/reading.ts';
import { type Errand, lastExplored, type Part } from './errand.ts';
import { type Found, findLists } from './find-lists.ts';
import { bringOnScreen, rememberScrolling, scrollerOf, scrollsPage } from './track.ts';

const EXPLORE_MS = 120_000;

/** Two readings at once would fight over the scroll position. */
export const inTurn = serial();

export function runErrand<T>(
  reading: Reading,
  work: (errand: Errand) => Promise<T>,
): Promise<{ value: T; gaps: Gap[] }> {
  const { signal, onProgress, withinMs = EXPLORE_MS } = reading;
  const deadline = performance.now() + withinMs;
  return inTurn(async () => {
    const listening = new AbortController();
    let isInterrupted = false;
    const interrupt = ({ isTrusted, target }: Event): void => {
      isInterrupted ||= isTrusted && !(target instanceof Node && isElement(target) && isOwnInterface(target));
    };
    for (const type of ['wheel', 'pointerdown', 'keydown'])
      addEventListener(type, interrupt, { signal: listening.signal, capture: true, passive: true });
    const gaps: Gap[] = [];
    let shownAt = performance.now();
    const errand: Errand = {
      gaps,
      async look(element): Promise<Outline> {
        const outline = await lookAtElement(element, reading);
        if (outline.gaps.has('too_large')) gaps.push(gap('too_large'));
        return outline;
      },
      isOver: () => isInterrupted || !!signal?.aborted || performance.now() > deadline,
      onProgress(share): void {
        if (performance.now() - shownAt < 200) return;
        shownAt = performance.now();
        onProgress?.(Math.min(Math.max(share, 0), 1));
      },
    };
    try {
      return { value: await work(errand), gaps };
    } finally {
      listening.abort();
    }
  });
}

async function readFound({ box, kind }: Found, errand: Errand): Promise<Part | undefined> {
  if (kind === 'editor') return (await import('./editors.ts')).readEditor(box, errand);
  const scroller = scrollerOf(box.element, 'y');
  if (kind === 'grid' && box.element.clientHeight < innerHeight) bringOnScreen(box.element);
  else if (!scrollsPage(scroller)) bringOnScreen(scroller);
  if (kind === 'grid') return (await import('./grids.ts')).readGrid(box, errand);
  return (await import('./lists.ts')).readList(box, kind === 'feed', errand);
}

/** All the rows of those suspects that draw only some. */
export async function readLists(
  suspects: Box[],
  outline: Outline,
  chosen: Block[],
  errand: Errand,
): Promise<Part[]> {
  const restorers = suspects.map(({ element }) => rememberScrolling(element));
  const parts: Part[] = [];
  const found = await findLists(suspects, outline, chosen, errand);
  for (const restore of restorers) restore();
  for (const [index, list] of found.entries()) {
    const restore = rememberScrolling(
      list.kind === 'list' || list.kind === 'feed' ? scrollerOf(list.box.element, 'y') : list.box.element,
    );
    const onProgress = (share: number): void => errand.onProgress((index + share) / found.length);
    const part = await readFound(list, { ...errand, onProgress }).finally(restore);
    if (part) parts.push(part);
  }
  return parts;
}

/** The chosen blocks, with each part in its place. */
export function withParts({ boxes, blocks }: Outline, chosen: Block[], parts: Part[]): Block[] {
  const kept = new Set(chosen);
  const following = new Map<Block | undefined, Block[]>();
  for (const part of parts) {
    let own: Block[] = [];
    for (
      let place = boxes.findLast(({ element }) => element === part.place);
      place && !own.length;
      place = place.parent
    ) {
      own = blocks.filter(({ box }) => closestBox(box, (outer) => outer === place));
      if (part.replaces) break;
    }
    if (part.replaces) for (const block of own) if (!block.frame) kept.delete(block);
    following.set(own.at(-1), (following.get(own.at(-1)) ?? []).concat(part.blocks));
  }
  return [...blocks, undefined].flatMap((block) =>
    (block && kept.has(block) ? [block] : []).concat(following.get(block) ?? []),
  );
}

export async function explore(
  outline: Outline,
  chosen: Block[],
  { lists, closed }: Unread,
  reading: Reading,
): Promise<{ blocks: Block[]; gaps: Gap[] }> {
  const { value: parts, gaps } = await runErrand(reading, async (errand) => {
    const swept = await readLists(lists, outline, chosen, errand);
    if (!closed.length) return swept;
    const inList = (box: Box): boolean =>
      swept.some(({ place }) => closestBox(box, ({ element }) => element === place));
    const restorers = closed.map(({ element }) => rememberScrolling(element));
    const { unfold } = await import('./unfold.ts');
    const unfolded = await unfold(closed, inList, errand);
    for (const restore of restorers) restore();
    return [...swept, ...unfolded];
  });
  const blocks = withParts(outline, chosen, parts);
  lastExplored.blocks = parts.length ? blocks : [];
  return { blocks, gaps };
}
