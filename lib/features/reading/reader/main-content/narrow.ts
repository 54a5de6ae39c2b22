// The steps that a page of a few lines does without.
import type { Shape } from '../../content/content.ts';
import type { GapCode } from '../blocks/gaps.ts';
import { dropUnlikely } from './classifier.ts';
import { keepEssentials, keepPrice } from './essentials.ts';
import { candidatesOf } from './features.ts';
import { dropRepeats } from './repeats.ts';
import { dropComments, shortenReviews } from './responses.ts';
import { type Selection, SMALL_PAGE_CHARS } from './selection.ts';
import { shapeOf } from './shape.ts';
import { type Subject, subjectOf } from './subject.ts';
import { dropSideColumns, dropSuggestions, dropSurroundings } from './surroundings.ts';
import { WEIGHTS } from './weights.generated.ts';

/** The last rules before the classifier. */
export function setAside(selection: Selection, subject: Subject): GapCode[] {
  const gaps: GapCode[] = [];
  dropSideColumns(selection);
  if (!subject.isDiscussion && dropComments(selection)) gaps.push('comments_left_out');
  if (shortenReviews(selection)) gaps.push('reviews_left_out');
  dropSurroundings(selection);
  dropSuggestions(selection);
  dropRepeats(selection);
  return gaps;
}

export function narrow(
  selection: Selection,
  subject = subjectOf(document),
  weights = WEIGHTS,
): { gaps: GapCode[]; shape?: Shape } {
  const gaps = setAside(selection, subject);
  if (selection.amounts().chars(selection.page) >= SMALL_PAGE_CHARS) {
    const ruledOut = selection.dropped.slice();
    dropUnlikely(selection, candidatesOf(selection, subject), weights);
    keepEssentials(selection, subject, ruledOut);
  }
  keepPrice(selection, subject);
  return { gaps, shape: shapeOf(subject, selection.texts) };
}
