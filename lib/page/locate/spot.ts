// A spot is a place whose text changes, such as a price. So it is known by all but its text.
import { SidelongError } from '../../base/failure.ts';
import { isControl } from '../accessibility.ts';
import { isRendered } from '../geometry.ts';
import { isOwnInterface } from '../off-limits.ts';
import { lineage } from '../tree.ts';
import { columnOf, keysOf, rowAround, rowOf } from './rows.ts';
import type { Spot } from './target.ts';
import {
  attributesOf,
  bareLabel,
  classesOf,
  fold,
  hasOwnText,
  nearOf,
  sectionOf,
  selectEverywhere,
  TEST_IDS,
  textIn,
} from './traits.ts';

const ANCHOR_LEVELS = 6;
const LANDMARKS = 'main, nav, aside, header, footer, article';

function idOf(element: Element): string | undefined {
  const own = attributesOf(element);
  return (
    [...TEST_IDS, 'id'].map((name) => own[name]).find(Boolean) ??
    element.getAttribute('itemprop') ??
    undefined
  );
}

/** A text with a number in it is another value, and will change too. */
const lasting = (text?: string): string | undefined => (text && !/\d/.test(text) ? text : undefined);

type Traits = Spot['traits'];

const TRAITS: Record<string, (element: Element) => string | undefined> = {
  id: idOf,
  role: (element) => element.getAttribute('role') ?? undefined,
  column: columnOf,
  classes: (element) => classesOf(element).join(' ') || undefined,
  words: (element) =>
    hasOwnText(element) && !isControl(element) && /\d/.test(textIn(element))
      ? fold(textIn(element).replace(/\S*\d\S*/g, '#'))
      : undefined,
  label: (element) => lasting(nearOf(element, element.closest(LANDMARKS))),
  within: (element) =>
    lineage(element)
      .slice(1, ANCHOR_LEVELS)
      .map((each) => idOf(each) ?? classesOf(each)[0])
      .find(Boolean),
  section: (element) => lasting(sectionOf(element)),
  landmark: (element) => element.closest(LANDMARKS)?.localName,
  place: (element) =>
    String(
      [...(element.parentElement?.children ?? [])]
        .filter((it) => it.localName === element.localName)
        .indexOf(element),
    ),
  depth: (element) => String(lineage(element).length),
};

function candidatesFor({ tag, row }: Spot): Element[] {
  const items = row && keysOf(row).map((key) => rowAround(key) ?? key.parentElement);
  return selectEverywhere(CSS.escape(tag)).filter(
    (each) =>
      isRendered(each) && !isOwnInterface(each) && (!items || items.some((item) => item?.contains(each))),
  );
}

const isSame = (trait: string, now: string | undefined, before: string): boolean =>
  trait === 'label' && now ? bareLabel(now) === bareLabel(before) : now === before;

const having = (elements: Element[], traits: Traits): Element[] =>
  Object.entries(traits).reduce(
    (left, [name, value]) => left.filter((each) => isSame(name, TRAITS[name]?.(each), value)),
    elements,
  );

/** The fewest traits that leave only this element, of which one at least says what it is. */
export function describeSpot(element: Element): Spot {
  const found = rowOf(element);
  const isInList =
    found && !element.contains(found.key) && !found.key.contains(element) && keysOf(found.row).length === 1;
  const spot: Spot = { tag: element.localName, row: isInList ? found.row : undefined, traits: {} };
  let left = candidatesFor(spot);
  for (const [name, read] of Object.entries(TRAITS)) {
    const value = read(element);
    if (value === undefined) continue;
    const fewer = having(left, { [name]: value });
    if (fewer.length < left.length || !Object.keys(spot.traits).length) spot.traits[name] = value;
    left = fewer;
    if (left.length === 1) break;
  }
  return spot;
}

/** The one element at the spot. It never takes the likeliest. */
export function findSpot(spot: Spot): Element {
  const [element, ...others] = having(candidatesFor(spot), spot.traits);
  const what = spot.row?.text ?? spot.traits.label ?? spot.traits.column;
  const place = `the place that was pointed at${what ? `, by ${JSON.stringify(what)}` : ''}`;
  if (!element) throw new SidelongError('target_not_found', `The page does not show ${place}.`);
  if (others.length)
    throw new SidelongError('target_ambiguous', `The page has ${others.length + 1} like ${place}.`);
  return element;
}
