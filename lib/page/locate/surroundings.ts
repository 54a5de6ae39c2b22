import { controlAround, nameOf, roleOf, takesValue } from '../accessibility.ts';
import { isRendered } from '../geometry.ts';
import { FIELDS } from '../off-limits.ts';
import { selectAll } from '../selectors.ts';
import { encloses, lineage } from '../tree.ts';
import { areTwins, markedRow, twinsIn } from './rows.ts';
import type { Target } from './target.ts';
import { HEADINGS, precedes, readingsOf, textElements, textIn, withoutCount } from './traits.ts';

// Markup cannot tell the only item of a list from any other small box. So a target in such a box is held to the
// box's texts: "Buy" beside "Oar" is not "Buy" beside "Net".

const NEVER_AN_ITEM =
  'body, main, nav, aside, dialog, [role=main], [role=navigation], [role$=dialog], [role=toolbar], [role=tablist], [role=menu]';
const MAX_LEVELS = 3;
const MAX_ITEM_ELEMENTS = 1000;
const MAX_ITEM_TEXTS = 16;
const MAX_ITEM_FIELDS = 2;
const TEXTS_OF_A_LEVEL = 2;

/** Buttons and the labels of fields are the same in every item, and messages come and go. */
function couldTitle(text: Element, element: Element): boolean {
  if (encloses(element, text) || text.closest('legend, output, time, [role=status], [role=alert]'))
    return false;
  const control = controlAround(text);
  const namesItem = control && control !== element && /^(?:link|checkbox)$/.test(roleOf(control));
  if (control && (!namesItem || areTwins(control, element))) return false;
  return markedRow(text) === markedRow(element);
}

/** The texts that each larger box around the element adds, without those of other items. */
function* levelsAround(
  element: Element,
  admits?: (box: Element) => boolean,
): Generator<{ box: Element; texts: Element[] }> {
  const known: Element[] = [];
  const passed: Element[] = [];
  for (const box of lineage(element).slice(1)) {
    if (box.matches(NEVER_AN_ITEM) || admits?.(box) === false) return;
    const isItemLike = (other: Element): boolean =>
      !other.contains(element) && known.some((text) => twinsIn(other, text).length > 0);
    const others = passed.flatMap((inner) => twinsIn(box, inner)).filter(isItemLike);
    const texts = textElements(box).filter(
      (text) =>
        !known.includes(text) && couldTitle(text, element) && !others.some((other) => other.contains(text)),
    );
    known.push(...texts);
    if (known.length) passed.push(box);
    if (texts.length) yield { box, texts };
  }
}

const isWorded = (text: Element): boolean => /^\P{N}*\p{L}/u.test(textIn(text));

/** A page has an `h1`, and a form has many fields. */
function couldBeItem(box: Element): boolean {
  return (
    box.querySelectorAll('*').length <= MAX_ITEM_ELEMENTS &&
    !box.querySelector('h1') &&
    selectAll(box, FIELDS).filter(isRendered).length <= MAX_ITEM_FIELDS
  );
}

/** The texts that would say which item the element is in, nearest first. */
export function besideOf(element: Element): string[] {
  // What follows a labelled field is its hint.
  const isLabelled = takesValue(element) && nameOf(element) !== '';
  const levels: Element[][] = [];
  for (const { box, texts } of levelsAround(element, couldBeItem)) {
    // A large box may as well be a region of the page, whose texts change. Its one heading names it either way.
    const isLarge = textElements(box).length > MAX_ITEM_TEXTS;
    const [heading, ...others] = selectAll(box, HEADINGS);
    const firm = texts.filter((text) => !isLarge || (!others.length && heading?.contains(text)));
    levels.push(firm.filter((text) => !isLabelled || precedes(text, element)));
    if (isLarge || levels.length === MAX_LEVELS) break;
  }
  // Counts and prices change, so they are used only where there is nothing else.
  const worded = levels.map((texts) => texts.filter(isWorded));
  const titles = (worded.flat().length ? worded : levels).flatMap((texts) => {
    const title = texts.find((text) => text.closest(HEADINGS));
    return title ? [title] : texts.slice(0, TEXTS_OF_A_LEVEL);
  });
  return titles.map(textIn).filter(Boolean);
}

/** Whether the element's own boxes show all that the target stood beside. */
export function standsBeside(element: Element, { beside = [], mentions = [], attributes }: Target): boolean {
  // An id that a person chose belongs to one element, whatever is around it.
  if (attributes?.id && element.id === attributes.id) return true;
  const shown: string[] = [];
  const holds = (): boolean =>
    beside.every((text) => shown.includes(withoutCount(text))) &&
    mentions.every((text) => shown.some((each) => each.includes(withoutCount(text))));
  if (holds()) return true;
  let levels = 0;
  for (const { texts } of levelsAround(element)) {
    shown.push(...texts.flatMap(readingsOf).map(withoutCount));
    if (holds()) return true;
    // Further out, the page may name the item for any reason.
    if (texts.some(isWorded) && ++levels >= beside.length + mentions.length) break;
  }
  return false;
}
