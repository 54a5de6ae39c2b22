import { isNamedByContent } from './clutter.ts';
import type { Region } from './regions.ts';
import type { Selection } from './selection.ts';
import { KIND } from './vocabulary.ts';

/** With less prose than this before them, the comments or reviews are what the page is about. */
const ARTICLE_CHARS = 1500;
const DESCRIPTION_CHARS = 300;
/** Room for the rating and the first review or two. */
const REVIEW_CHARS = 600;

/** The sections of that kind, if enough prose stands between the heading and them. */
function sectionsAfter(selection: Selection, kind: number, proseBefore: number): Region[] {
  const named = selection.regions.filter(
    ({ start, end, kinds }) => kinds & kind && start > selection.title && end - start > 3,
  );
  if (!named.length) return [];
  const { prose } = selection.amounts();
  const sections = named.filter(prose);
  const body = { start: Math.max(selection.title, 0), end: sections[0]?.start ?? 0 };
  return prose(body) >= proseBefore ? sections : [];
}

/** Drops the comments under a long article, and says whether there were any. */
export function dropComments(selection: Selection): boolean {
  const sections = sectionsAfter(selection, KIND.comments, ARTICLE_CHARS).filter(
    (region) => !isNamedByContent(selection, region),
  );
  for (const section of sections) selection.drop(section);
  return sections.length > 0;
}

/** Keeps only the start of reviews that would drown a product's description, and says whether it cut any. */
export function shortenReviews(selection: Selection): boolean {
  const sections = sectionsAfter(selection, KIND.reviews, DESCRIPTION_CHARS);
  if (!sections.length || selection.titleWords.has('review')) return false;
  const { chars } = selection.amounts();
  const section = sections.reduce((a, b) => (chars(b) > chars(a) ? b : a));
  if (chars(section) < Math.max(3 * REVIEW_CHARS, 0.25 * chars(selection.page))) return false;
  let start = section.start;
  while (chars({ start: section.start, end: start }) < REVIEW_CHARS) start++;
  selection.drop({ start, end: section.end });
  return true;
}
