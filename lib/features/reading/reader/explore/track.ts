import { lineage, outerLineage } from '../../../../page/tree.ts';

export type Axis = 'x' | 'y';

/** A stretch along an axis, in the viewport's coordinates. */
export interface Stretch {
  start: number;
  end: number;
}

/** One direction in which something scrolls. Positions grow downwards and rightwards, and need not start at 0. */
export interface Track {
  position(): number;
  /** What is in view. */
  window(): Stretch;
  /** All that can be scrolled through. */
  length(): number;
  /** Stops at either end. */
  moveTo(position: number): void | Promise<void>;
}

export const FAR = 1e9;

export const stretchOf = ({ top, bottom, left, right }: DOMRect, axis: Axis = 'y'): Stretch =>
  axis === 'y' ? { start: top, end: bottom } : { start: left, end: right };

export function overflows(element: Element, axis: Axis): boolean {
  const { scrollHeight, clientHeight, scrollWidth, clientWidth } = element;
  if ((axis === 'y' ? scrollHeight - clientHeight : scrollWidth - clientWidth) < 2) return false;
  return /auto|scroll/.test(getComputedStyle(element).getPropertyValue(`overflow-${axis}`));
}

/** The element, or the nearest one around it, that scrolls. */
export function scrollerOf(element: Element, axis: Axis): Element {
  const { documentElement: root, body, scrollingElement } = element.ownerDocument;
  // The body's overflow goes to the viewport, unless the root has its own.
  const isPage = (it: Element): boolean =>
    it === root || (it === body && getComputedStyle(root).overflow === 'visible');
  return lineage(element).find((it) => !isPage(it) && overflows(it, axis)) ?? scrollingElement ?? root;
}

export const scrollsPage = (scroller: Element): boolean =>
  scroller === scroller.ownerDocument.scrollingElement;

export function trackOf(scroller: Element, axis: Axis = 'y'): Track {
  const isPage = scrollsPage(scroller);
  const isDown = axis === 'y';
  return {
    position: () => (isDown ? scroller.scrollTop : scroller.scrollLeft),
    length: () => (isDown ? scroller.scrollHeight : scroller.scrollWidth),
    window(): Stretch {
      const start = isPage ? 0 : stretchOf(scroller.getBoundingClientRect(), axis).start;
      return { start, end: start + (isDown ? scroller.clientHeight : scroller.clientWidth) };
    },
    moveTo(position): void {
      scroller.scrollTo({ [isDown ? 'top' : 'left']: position, behavior: 'instant' });
      // The browser tells of it only with its next frame, and draws none in a tab that is out of sight.
      (isPage ? scroller.ownerDocument : scroller).dispatchEvent(new Event('scroll', { bubbles: isPage }));
    },
  };
}

/** Gives the function that scrolls all around the element back to where it is now. */
export function rememberScrolling(element: Element): () => void {
  const places = outerLineage(element)
    .slice(1)
    .map((it) => ({ it, top: it.scrollTop, left: it.scrollLeft }));
  return () => {
    for (const { it, top, left } of places)
      if (it.scrollTop !== top || it.scrollLeft !== left) it.scrollTo({ top, left, behavior: 'instant' });
  };
}

/** Many lists draw nothing while they are off the screen. */
export function bringOnScreen(element: Element): void {
  element.scrollIntoView({ block: 'nearest', inline: 'nearest', behavior: 'instant' });
}

/** The longest part of `whole` that none of the stretches covers. */
export function longestBlank(stretches: Stretch[], whole: Stretch): Stretch & { length: number } {
  let longest = { start: whole.start, end: whole.start, length: 0 };
  let reached = whole.start;
  for (const next of [
    ...stretches.toSorted((a, b) => a.start - b.start),
    { start: whole.end, end: whole.end },
  ]) {
    const end = Math.min(next.start, whole.end);
    if (end - reached > longest.length) longest = { start: reached, end, length: end - reached };
    reached = Math.max(reached, next.end);
  }
  return longest;
}

export const overlap = (a: Stretch, b: Stretch): Stretch => ({
  start: Math.max(a.start, b.start),
  end: Math.min(a.end, b.end),
});

export function picturesIn(element: Element, axis: Axis = 'y'): Stretch[] {
  const pictures = element.querySelectorAll('img, svg, video, canvas, iframe, [style*="url("]');
  return Array.from(pictures, (picture) => stretchOf(picture.getBoundingClientRect(), axis));
}
