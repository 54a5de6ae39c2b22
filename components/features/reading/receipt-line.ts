import type { Receipt } from '../../../lib/features/reading/passages/receipts.ts';
import { fill } from '../../strings/use-strings.ts';
import type { readingStrings } from './strings.ts';

/** Shops stuff their titles with search words. */
const TITLE_TAIL = /^(.{50,60})\s.{10,}/su;

/** How much of a page was read, in words. A `local` answer came from no model. */
export function receiptLine(receipt: Receipt, local: boolean, strings: typeof readingStrings): string {
  const { percent, leftOut, total, gaps } = receipt;
  if (receipt.recalled || (receipt.gatheredFrom && !local))
    return fill(receipt.recalled ? strings.receiptRecall : strings.receiptSite, {
      count: total,
      pages: receipt.gatheredFrom,
    });
  const title = receipt.title.replace(TITLE_TAIL, '$1…');
  const all = receipt.bySection ? strings.receiptSections : strings.receiptAll;
  const whole = gaps.length ? strings.receiptLimited : receipt.mainOnly ? strings.receiptMain : all;
  const line = fill(local ? strings.receiptLocal : leftOut ? strings.receiptPart : whole, { title, percent });
  const dated = receipt.earlier ? fill(strings.receiptEarlier, { receipt: line }) : line;
  return !local && leftOut > 0
    ? `${dated}. ${fill(strings.receiptLeftOut, { count: leftOut, total })}`
    : dated;
}
