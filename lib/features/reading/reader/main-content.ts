import { dropByContent, dropByLayout, dropByName, dropLandmarks } from './clutter.ts';
import type { GapCode } from './gaps.ts';
import type { Block, Outline } from './outline.ts';
import { isMain, type Region } from './regions.ts';
import { dropRepeats } from './repeats.ts';
import { dropComments, shortenReviews } from './responses.ts';
import { Selection } from './selection.ts';

/** Less than this beside the content is not worth the risk of narrowing. */
const SMALL_PAGE_CHARS = 1000;

/** Narrows to the main landmark, and on to the smallest region with the heading and nearly all the text. */
function dropSurroundings(selection: Selection): void {
  const { worth, chars, controls } = selection.amounts();
  const { page, regions, title } = selection;
  const mains = regions.filter((region) => isMain(region) && worth(region) > 0.3 * worth(page));
  let root = mains[0] ?? regions[0];
  if (!root || chars(page) < SMALL_PAGE_CHARS || mains.some(({ start }) => root && start >= root.end)) return;
  const total = worth(root);

  const holdsMost = (region: Region): boolean => worth(region) > 0.85 * total;
  for (let inner = root.children.find(holdsMost); inner; inner = inner.children.find(holdsMost)) {
    if (inner.parent?.hasParagraphs) break;
    if (selection.hasTitle(inner) || !selection.hasTitle(root)) root = inner;
  }
  const headingLeadsIn = title >= 0 && title < root.start && chars({ start: title, end: root.start }) < 1500;
  selection.trim({ start: 0, end: headingLeadsIn ? title : root.start });
  // What follows inside the main landmark is still content, unless it is largely links.
  const rest = { start: root.end, end: mains[0]?.end ?? root.end };
  selection.trim({ start: controls(rest) < 0.2 * chars(rest) ? rest.end : root.end, end: page.end });
}

/** Drops what little comes before the page's heading, and the links after an article's last paragraph. */
function dropEnds(selection: Selection): void {
  const { worth, prose, chars, controls } = selection.amounts();
  const { page, blocks, title } = selection;
  if (chars(page) < SMALL_PAGE_CHARS) return;
  const head = { start: 0, end: Math.max(title, 0) };
  if (worth(head) < 0.1 * worth(page)) selection.trim(head);
  const lastParagraph = blocks.findLastIndex((_, index) => prose({ start: index, end: index + 1 }) >= 100);
  const tail = { start: lastParagraph + 1, end: page.end };
  const isLinks = controls(tail) > 0.4 * chars(tail) && chars(tail) < 0.15 * chars(page);
  if (isLinks && prose(page) > 0.6 * chars(page)) selection.trim(tail);
}

export interface Subject {
  title: string;
  /** A forum, a question or an issue: its comments are its content. */
  isDiscussion: boolean;
}

/** Starts from the whole page, and takes away only what some sign marks as clutter. */
export function mainContent(outline: Outline, subject: Subject): { blocks: Block[]; gaps: GapCode[] } {
  const selection = new Selection(outline, subject.title);
  dropLandmarks(selection);
  dropByName(selection);
  dropByLayout(selection);
  const withoutComments = !subject.isDiscussion && dropComments(selection);
  const withFewerReviews = shortenReviews(selection);
  dropSurroundings(selection);
  dropByContent(selection);
  dropRepeats(selection);
  dropEnds(selection);
  const gaps: GapCode[] = [];
  if (withoutComments) gaps.push('comments_left_out');
  if (withFewerReviews) gaps.push('reviews_left_out');
  return { blocks: selection.kept(), gaps };
}
