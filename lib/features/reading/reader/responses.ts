import { isNamedByContent } from './clutter.ts';
import type { Region } from './regions.ts';
import type { Selection } from './selection.ts';
import { nameWords } from './vocabulary.ts';

/** With less prose than this before them, the comments or reviews are what the page is about. */
const ARTICLE_CHARS = 1500;
const DESCRIPTION_CHARS = 300;
/** Room for the rating and the first review or two. */
const REVIEW_CHARS = 600;

/** The sections with such a name, if enough prose stands between the heading and them. */
function sectionsAfter(selection: Selection, name: RegExp, proseBefore: number): Region[] {
  const { prose } = selection.amounts();
  const sections = selection.regions.filter(
    (region) =>
      region.start > selection.title &&
      region.end - region.start > 3 &&
      prose(region) > 0 &&
      nameWords(region.box.names).some((word) => name.test(word)),
  );
  const body = { start: Math.max(selection.title, 0), end: sections[0]?.start ?? 0 };
  return prose(body) >= proseBefore ? sections : [];
}

/** Drops the comments under a long article, and says whether there were any. */
export function dropComments(selection: Selection): boolean {
  const sections = sectionsAfter(selection, /^comments?$/, ARTICLE_CHARS).filter(
    (region) => !isNamedByContent(selection, region),
  );
  for (const section of sections) selection.drop(section);
  return sections.length > 0;
}

/** Keeps only the start of reviews that would drown a product's description, and says whether it cut any. */
export function shortenReviews(selection: Selection): boolean {
  if (selection.titleWords.has('review') || selection.titleWords.has('reviews')) return false;
  const { chars } = selection.amounts();
  const [section] = sectionsAfter(selection, /^reviews$/, DESCRIPTION_CHARS).sort(
    (a, b) => chars(b) - chars(a),
  );
  if (!section || chars(section) < Math.max(3 * REVIEW_CHARS, 0.25 * chars(selection.page))) return false;
  let start = section.start;
  while (chars({ start: section.start, end: start }) < REVIEW_CHARS) start++;
  selection.drop({ start, end: section.end });
  return true;
}
