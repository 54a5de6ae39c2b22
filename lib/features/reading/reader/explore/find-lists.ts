// Tells what draws only some of its content from what merely scrolls.
import type { Gap } from '../../content/content.ts';
import { type Block, type Box, charsIn, closestBox, type Outline } from '../blocks/outline.ts';
import { EDITOR, hasAlikeRows, isSizedByScript } from '../blocks/unread.ts';
import { BUSY, type Errand, REACT_MS, until } from './errand.ts';
import { endsOf, extentOf, loadsMore, rowOf } from './lists.ts';
import {
  type Axis,
  bringOnScreen,
  FAR,
  longestBlank,
  overflows,
  picturesIn,
  type Stretch,
  scrollerOf,
  scrollsPage,
  stretchOf,
  trackOf,
} from './track.ts';

export interface Found {
  box: Box;
  kind: 'editor' | 'grid' | 'list' | 'feed';
}

const UNTRIED: Gap = {
  code: 'list_unfinished',
  message: 'The reading ended early, so what the page draws only on scrolling may be missing.',
};
const OUT_OF_SIGHT: Gap = {
  code: 'list_unfinished',
  message:
    'A feed on the page may load more only while it is in sight. Bring its tab to the front and ask again.',
};

/** A shorter blank is a margin. */
const MIN_BLANK = 60;
/** More than this below a list is a footer, which nobody could reach below an endless one. */
const MAX_BELOW_FEED = 400;

/** The height at which each was found to hold all its content, so that a page is not jolted at each question. */
const complete = new WeakMap<Element, number>();

/** The longest stretch out of view in which nothing is drawn. */
function blankOf({ element }: Box, blocks: Block[], axis: Axis): Stretch | undefined {
  const window = trackOf(scrollerOf(element, axis), axis).window();
  const drawn = blocks.flatMap((block) => {
    const box =
      axis === 'y' ? rowOf(block, window.end - window.start) : closestBox(block.box, ({ rect }) => rect);
    return box?.rect ? stretchOf(box.rect, axis) : [];
  });
  const blank = longestBlank([...drawn, ...picturesIn(element, axis), window], extentOf(element, axis));
  return blank.length > MIN_BLANK ? blank : undefined;
}

/** Scrolls there for a moment, to see whether the page draws anything. */
async function drawsAt(element: Element, blank: Stretch, axis: Axis): Promise<boolean> {
  const track = trackOf(scrollerOf(element, axis), axis);
  const [home, text] = [track.position(), element.textContent];
  await track.moveTo(home + (blank.start + blank.end - track.window().start - track.window().end) / 2);
  const draws = await until(
    () => element.textContent !== text,
    (ms) => ms < REACT_MS,
  );
  await track.moveTo(home);
  if (draws)
    await until(
      () => element.textContent === text,
      (ms) => ms < 100,
    );
  // A tab that is out of sight may draw nothing, and the sweep then says so.
  return draws || document.hidden;
}

/** Goes to each end for a moment, to see whether more arrives. */
async function isFeed(element: Element, errand: Errand): Promise<boolean> {
  const scroller = scrollerOf(element, 'y');
  const track = trackOf(scroller);
  const { start, end } = track.window();
  const [home, length, ends] = [track.position(), track.length(), endsOf(element)];
  const isReversed = getComputedStyle(scroller).flexDirection === 'column-reverse';
  const mayBeChat = !scrollsPage(scroller) && (home !== 0 || isReversed);
  const bottom = home + extentOf(element).end - end + Math.min(MAX_BELOW_FEED, (end - start) / 2);
  for (const position of mayBeChat ? [-FAR, bottom] : [bottom]) {
    const waiting = loadsMore(element, errand);
    await track.moveTo(position);
    if (!(await waiting) && endsOf(element) === ends) continue;
    await track.moveTo(home + (position < 0 && !isReversed ? track.length() - length : 0));
    return true;
  }
  await track.moveTo(home);
  return false;
}

function isCalledFeed(element: Element): boolean {
  return [element, element.lastElementChild, element.nextElementSibling].some((it) =>
    it?.matches(`[role=feed], [class*=infinite i], [class*=sentinel i], [id*=sentinel i], ${BUSY}`),
  );
}

function mayBeFeed({ element, role }: Box, share: number): boolean {
  if (share < 0.4 && role !== 'feed' && role !== 'log') return false;
  const scroller = scrollerOf(element, 'y');
  if (!hasAlikeRows(element) || scroller.scrollHeight <= scroller.clientHeight) return false;
  const below =
    scroller.scrollHeight - scroller.scrollTop - (extentOf(element).end - trackOf(scroller).window().start);
  return isCalledFeed(element) || below < MAX_BELOW_FEED || !scrollsPage(scroller);
}

/** An ARIA grid states its size, so it needs no trial. */
function isPartlyDrawnGrid({ element }: Box): boolean {
  const cell = [...element.querySelectorAll('[aria-rowindex] [aria-colindex]')].at(-1);
  if (!cell) return false;
  // A grid may sort by moving its rows on the screen alone.
  const rows = Array.from(element.querySelectorAll('[aria-rowindex]'), (row) => Number(row.ariaRowIndex));
  const isWhole = rows.length === Number(element.ariaRowCount) && rows.every((row, at) => row === at + 1);
  return !isWhole || (element.contains(scrollerOf(cell, 'x')) && overflows(scrollerOf(cell, 'x'), 'x'));
}

async function kindOf(
  box: Box,
  blocks: Block[],
  share: number,
  errand: Errand,
): Promise<Found['kind'] | undefined> {
  const { element } = box;
  if (complete.get(element) === element.scrollHeight) return undefined;
  if (box.scrolls || isSizedByScript(element)) {
    for (const axis of ['x', 'y'] as const) {
      if (!blankOf(box, blocks, axis) || (axis === 'x' && !element.querySelector('[style]'))) continue;
      if (box.scrolls) bringOnScreen(element);
      const blank = blankOf(box, (await errand.look(element)).blocks, axis);
      if (blank && (await drawsAt(element, blank, axis))) return axis === 'x' ? 'grid' : 'list';
    }
  }
  if (mayBeFeed(box, share)) {
    if (!scrollsPage(scrollerOf(element, 'y'))) bringOnScreen(scrollerOf(element, 'y'));
    if (await isFeed(element, errand)) return 'feed';
    if (document.hidden && isCalledFeed(element)) errand.gaps.push(OUT_OF_SIGHT);
  }
  if (!errand.isOver() && !document.hidden) complete.set(element, element.scrollHeight);
  return undefined;
}

/** Those of the suspects that hold more than they show. Trying one may scroll what is around it. */
export async function findLists(
  suspects: Box[],
  { blocks }: Outline,
  chosen: Block[],
  errand: Errand,
): Promise<Found[]> {
  const found: Found[] = [];
  const isApart = ({ element }: Box): boolean =>
    !found.some(({ box }) => box.element.contains(element) || element.contains(box.element));
  for (const box of suspects) {
    if (!isApart(box)) continue;
    if (EDITOR.test(box.names)) found.push({ box, kind: 'editor' });
    else if (box.element.ariaRowCount !== null && isPartlyDrawnGrid(box)) found.push({ box, kind: 'grid' });
  }
  // Innermost first, so that a pane is not taken for the list inside it.
  for (const box of suspects.toReversed()) {
    if (!isApart(box)) continue;
    const own = blocks.filter((block) => closestBox(block.box, (outer) => outer === box));
    const kind =
      own.length && !errand.isOver() && (await kindOf(box, own, charsIn(own) / charsIn(chosen), errand));
    if (!kind && errand.isOver()) errand.gaps.push(UNTRIED);
    if (!kind) continue;
    // A pane's own spacers and rows belong to its list.
    const pane = closestBox(box, ({ scrolls }) => scrolls);
    const isAll =
      pane && kind !== 'feed' && pane.element.textContent.length < 2 * box.element.textContent.length;
    found.push({ box: isAll && isApart(pane) ? pane : box, kind });
  }
  return found;
}
