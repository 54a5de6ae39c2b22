// Chats, feeds and lists that draw only some of their rows.
import { textOf } from '../blocks/markdown.ts';
import { type Block, type Box, closestBox, type Outline, type TextRun } from '../blocks/outline.ts';
import { busySignsIn, type Errand, FETCH_MS, nextFrames, type Part, REACT_MS, until } from './errand.ts';
import { cutGap, sweep } from './sweep.ts';
import { picturesIn, type Stretch, scrollerOf, stretchOf, type Track, trackOf } from './track.ts';
import type { Line } from './view.ts';

/** Where an element's content would stand, were all of it drawn. */
export function extentOf(element: Element, axis: 'x' | 'y' = 'y'): Stretch {
  const { start, end } = stretchOf(element.getBoundingClientRect(), axis);
  if (scrollerOf(element, axis) !== element || element === element.ownerDocument.scrollingElement)
    return { start, end };
  if (axis === 'x') {
    const isReversed = getComputedStyle(element).direction === 'rtl';
    const left = (isReversed ? end - element.scrollWidth : start) - element.scrollLeft;
    return { start: left, end: left + element.scrollWidth };
  }
  const isReversed = getComputedStyle(element).flexDirection === 'column-reverse';
  const top = (isReversed ? end - element.scrollHeight : start) - element.scrollTop;
  return { start: top, end: top + element.scrollHeight };
}

/** A block's row: the outermost box around it that fits in the window. */
export function rowOf({ box }: Block, height: number): Box | undefined {
  const own = closestBox(box, ({ rect }) => rect);
  const middle = (own?.rect?.top ?? 0) + (own?.rect?.height ?? 0) / 2;
  let row = own;
  for (let outer = own?.parent; outer?.parent?.parent; outer = outer.parent) {
    const { rect } = outer;
    if (rect && rect.height >= 0.9 * height) break;
    if (rect && rect.top <= middle && rect.bottom >= middle) row = outer;
  }
  return row;
}

/** In the order in which they are drawn, which a list that reuses its nodes does not keep in its markup. */
function linesOf({ blocks }: Outline, track: Track): Line<Block>[] {
  const { start, end } = track.window();
  const rows = Map.groupBy(
    blocks.filter(({ frame }) => !frame),
    (block) => rowOf(block, end - start),
  );
  const lines = [...rows].flatMap(([row, own]) => {
    if (!row?.rect) return [];
    const { top, bottom, left } = row.rect;
    const sticks = row.fixed || getComputedStyle(row.element).position === 'sticky';
    const texts = own.map(({ runs }) => textOf(runs));
    const company = texts.join('\n');
    return own.map((value, n) => ({
      start: top,
      end: bottom,
      left,
      id: `${n} ${company}`,
      text: texts[n] ?? '',
      node: value.runs[0]?.node,
      sticks,
      value,
    }));
  });
  return lines.sort((a, b) => Math.round(a.start - b.start) || a.left - b.left);
}

/** A block that holds on to none of the page's nodes, which the list is about to reuse or let go of. */
export function detached(block: Block, box: Box, show: TextRun['show']): Block {
  const links = new Map<HTMLAnchorElement, HTMLAnchorElement>();
  for (const run of block.runs) {
    Object.assign(run, { node: box.element, box, show });
    if (!run.link) continue;
    if (!links.has(run.link))
      links.set(
        run.link,
        Object.assign(box.element.ownerDocument.createElement('a'), { href: run.link.href }),
      );
    run.link = links.get(run.link);
  }
  return { ...block, box };
}

/** Changes whenever rows arrive at either end. */
export function endsOf(list: Element): string {
  const text = list.textContent;
  return `${text.length} ${text.slice(0, 200).replace(/\d/g, '')}`;
}

/** A feed shows that it loads at the end that is in view. A spinner far from there is about something else. */
function isNear(sign: Element): boolean {
  const { top, bottom } = sign.getBoundingClientRect();
  return bottom > -innerHeight && top < 2 * innerHeight;
}

const isBusy = (list: Element): boolean =>
  busySignsIn(list.parentElement ?? list).some(isNear) ||
  /\bloading\b/i.test(
    `${list.textContent.slice(0, 40)} ${list.parentElement?.textContent.trimEnd().slice(-40)}`,
  );

/** Waits for what may be a feed, and stands at one of its ends, to load more. */
export function loadsMore(list: Element, errand: Errand): Promise<boolean> {
  const rows = (): string =>
    endsOf(list).replace(/^\d+/, (length) => String(Math.round(Number(length) / 40)));
  const [before, height] = [rows(), list.scrollHeight];
  const hasGrown = (): boolean =>
    rows() !== before && !(Math.abs(list.scrollHeight - height) < 60 && isBusy(list));
  return until(hasGrown, (ms) => ms < (isBusy(list) ? FETCH_MS : REACT_MS) && !errand.isOver());
}

/** A feed loads when its end comes into view, and misses that if the end was gone for less than a frame. */
async function loadsOnReturn(list: Element, track: Track, errand: Errand): Promise<boolean> {
  const [position, length, window, extent] = [
    track.position(),
    track.length(),
    track.window(),
    extentOf(list),
  ];
  const isAtTop = window.start - extent.start < extent.end - window.end;
  // Some feeds let go of as many rows as they load. Times and counts change by themselves.
  const edge = (): string => list.textContent.replace(/\d/g, '').slice(...(isAtTop ? [0, 100] : [-100]));
  const before = edge();
  await track.moveTo(position + (isAtTop ? 3 : -3) * (window.end - window.start));
  await nextFrames();
  await track.moveTo(position);
  const hasGrown = await until(
    () => track.length() > length + 60,
    (ms) => ms < FETCH_MS / 3 && !errand.isOver(),
  );
  return hasGrown || edge() !== before;
}

export async function readList(box: Box, isFeed: boolean, errand: Errand): Promise<Part> {
  const { element } = box;
  const track = trackOf(scrollerOf(element, 'y'));
  let hasLoaded = isFeed;
  const { lines, rows, cut } = await sweep<Block>(
    {
      track,
      extent: () => extentOf(element),
      pictures: () => picturesIn(element),
      lines: async () => linesOf(await errand.look(element), track),
      keep: (block, show) => detached(block, box, show),
      loadsMore: async () => {
        const did =
          (await loadsMore(element, errand)) || (hasLoaded && (await loadsOnReturn(element, track, errand)));
        hasLoaded ||= did;
        return did;
      },
    },
    errand,
  );
  if (cut) errand.gaps.push(cutGap(cut, 'A list', rows));
  return { place: element, blocks: lines, replaces: true };
}
