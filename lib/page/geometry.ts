import { isOwnInterface } from './off-limits.ts';
import { encloses, frameAround, isTag, lineage } from './tree.ts';

// Points and boxes are in the viewport of our own document, also for elements of its frames.

export type Point = { x: number; y: number };

const MIN_CLICKABLE_PX = 8;

/** Where the top left corner of a frame's content lies. */
export function contentOrigin(frame: Element | undefined): Point {
  if (!frame) return { x: 0, y: 0 };
  const { x, y } = boxOf(frame);
  const { paddingLeft, paddingTop } = getComputedStyle(frame);
  return {
    x: x + frame.clientLeft + Number.parseFloat(paddingLeft),
    y: y + frame.clientTop + Number.parseFloat(paddingTop),
  };
}

/** The same point as the element's own document counts it. */
export function toLocal(element: Element, { x, y }: Point): Point {
  const origin = contentOrigin(frameAround(element));
  return { x: x - origin.x, y: y - origin.y };
}

const isBoxless = (element: Element): boolean => getComputedStyle(element).display === 'contents';

/** The element, or if it has no box of its own, the nearest one around it that has. */
function withBox(element: Element): Element {
  return isBoxless(element) ? (lineage(element).find((each) => !isBoxless(each)) ?? element) : element;
}

/** A link or button with `display: contents` is where its contents are. */
function localBox(element: Element): DOMRect {
  const box = element.getBoundingClientRect();
  if (box.width || !isBoxless(element)) return box;
  const contents = element.ownerDocument.createRange();
  contents.selectNodeContents(element);
  return contents.getBoundingClientRect();
}

export function boxOf(element: Element, local: DOMRect = localBox(element)): DOMRect {
  const origin = contentOrigin(frameAround(element));
  return new DOMRect(local.x + origin.x, local.y + origin.y, local.width, local.height);
}

export function centerOf({ x, y, width, height }: DOMRect): Point {
  return { x: Math.round(x + width / 2), y: Math.round(y + height / 2) };
}

function intersect(a: DOMRect | undefined, b: DOMRect | undefined): DOMRect | undefined {
  if (!a || !b) return undefined;
  const [left, top] = [Math.max(a.left, b.left), Math.max(a.top, b.top)];
  const [width, height] = [Math.min(a.right, b.right) - left, Math.min(a.bottom, b.bottom) - top];
  return width > 0 && height > 0 ? new DOMRect(left, top, width, height) : undefined;
}

export function isRendered(element: Element): boolean {
  const { width, height } = localBox(element);
  if (!width || !height || !withBox(element).checkVisibility({ visibilityProperty: true })) return false;
  const frame = frameAround(element);
  return !frame || isRendered(frame);
}

/** The ancestors whose overflow cuts the element off. Positioned elements escape some. */
function clippers(element: Element): Element[] {
  const found: Element[] = [];
  let position = 'static';
  for (const each of lineage(element)) {
    if (isTag(each, 'body', 'html')) break;
    const style = getComputedStyle(each);
    const escaped = position === 'fixed' || (position === 'absolute' && style.position === 'static');
    if (style.display === 'contents' || (escaped && style.transform === 'none')) continue;
    if (each !== element && style.overflow !== 'visible' && style.display !== 'inline') found.push(each);
    if (each.matches(':modal, :popover-open')) break;
    position = style.position;
  }
  return found;
}

/** The part of the element that is in the viewport and not clipped away. */
export function visibleBox(element: Element): DOMRect | undefined {
  if (!isRendered(element)) return undefined;
  const frame = frameAround(element);
  const viewport = frame ? visibleBox(frame) : new DOMRect(0, 0, innerWidth, innerHeight);
  const inView = intersect(boxOf(element), viewport);
  return (
    inView &&
    clippers(element).reduce<DOMRect | undefined>((box, each) => intersect(box, boxOf(each)), inView)
  );
}

export function isVisible(element: Element): boolean {
  return visibleBox(element) !== undefined;
}

/** The page's topmost element at a point. Sidelong's own interface is looked through, as if it were absent. */
export function elementAt(point: Point, root: Document | ShadowRoot = document): Element | undefined {
  const inside = root.firstElementChild;
  const { x, y } = inside ? toLocal(inside, point) : point;
  const hit = root.elementsFromPoint(x, y).find((each) => !isOwnInterface(each));
  const inner = hit && (isTag(hit, 'iframe') ? hit.contentDocument : hit.shadowRoot);
  if (!inner || ('host' in root && !root.contains(hit))) return hit;
  return elementAt(point, inner) ?? hit;
}

/** Whether nothing of Sidelong's lies on top at a point. */
export function isClear(point: Point, root: Document | ShadowRoot = document): boolean {
  const { x, y } = root.firstElementChild ? toLocal(root.firstElementChild, point) : point;
  const hit = root.elementFromPoint(x, y);
  if (!hit || isOwnInterface(hit)) return !hit;
  const inner = isTag(hit, 'iframe') ? hit.contentDocument : hit.shadowRoot;
  return !inner || ('host' in root && !root.contains(hit)) || isClear(point, inner);
}

/** A point at which a click reaches the element: its centre, or else another that nothing covers. */
export function hitPoint(element: Element): Point | undefined {
  const box = visibleBox(element);
  if (!box) return undefined;
  const lines = [...element.getClientRects()].flatMap((line) => intersect(boxOf(element, line), box) ?? []);
  const corners = [0, 0.7].flatMap((across) =>
    [0, 0.7].map(
      (down) =>
        new DOMRect(box.x + box.width * across, box.y + box.height * down, box.width * 0.3, box.height * 0.3),
    ),
  );
  return [box, ...lines.slice(0, 4), ...corners].map(centerOf).find((point) => {
    const hit = elementAt(point);
    return hit && encloses(element, hit);
  });
}

/** As `hitPoint`, for an element that shows enough of itself to aim at. */
export function clickablePoint(element: Element): Point | undefined {
  const box = visibleBox(element);
  return box && Math.min(box.width, box.height) >= MIN_CLICKABLE_PX ? hitPoint(element) : undefined;
}

/** Scrolls until `find` gives a point. The later alignments get out from under sticky bars. */
export function expose(element: Element, find: (element: Element) => Point | undefined): Point | undefined {
  let point = find(element);
  for (const block of ['center', 'end', 'start', 'center'] as const) {
    if (point) break;
    const inline = block === 'center' ? 'nearest' : 'center';
    withBox(element).scrollIntoView({ block, inline, behavior: 'instant' });
    point = find(element);
  }
  return point;
}

/** What lies over the middle of a visible element, if anything does. */
export function occluderOf(element: Element): Element | undefined {
  const box = visibleBox(element);
  const hit = box && elementAt(centerOf(box));
  return hit && !encloses(element, hit) ? hit : undefined;
}

export const isViewport = (element: Element): boolean => element === element.ownerDocument.scrollingElement;

export function canScroll(element: Element, axis: 'x' | 'y'): boolean {
  const excess =
    axis === 'x' ? element.scrollWidth - element.clientWidth : element.scrollHeight - element.clientHeight;
  if (excess <= 1) return false;
  return (
    isViewport(element) || /auto|scroll/.test(getComputedStyle(element).getPropertyValue(`overflow-${axis}`))
  );
}
