import { SidelongError } from '../../../base/failure.ts';
import { controlAround, describe } from '../../../page/accessibility.ts';
import { notForeign } from '../../../page/frames.ts';
import { elementAt, expose, hitPoint, isRendered, occluderOf, type Point } from '../../../page/geometry.ts';
import { locateRendered } from '../../../page/locate/locate.ts';
import { isOwnInterface } from '../../../page/off-limits.ts';
import { mention } from '../../../page/refs.ts';
import { encloses, isTag } from '../../../page/tree.ts';
import type { Stage } from './action.ts';
import { clickEffects } from './effects.ts';
import { type Aim, locatorOf } from './focus.ts';
import { checkPoint } from './located-points.ts';

/** Where the pointer is to go: to an element, or to a fixed point and the element now under it. */
export interface Spot {
  element: Element;
  point?: Point;
}

export interface Landing {
  /** The innermost element at the point, which receives the events. */
  hit: Element;
  point: Point;
}

export function spotOf(args: Aim & Partial<Point>): Spot {
  const locator = locatorOf(args);
  if (locator) return { element: notForeign(locateRendered(locator)) };
  const { x, y } = args;
  if (x === undefined || y === undefined) {
    throw new SidelongError('missing_coordinates', 'Give a ref, a locator, or both x and y.');
  }
  if (x < 0 || y < 0 || x >= innerWidth || y >= innerHeight) {
    throw new SidelongError(
      'point_out_of_viewport',
      `${x},${y} is outside the ${innerWidth}×${innerHeight} viewport.`,
    );
  }
  const point = { x, y };
  const element = notForeign(elementAt(point) ?? document.documentElement);
  checkPoint(point, element);
  return { element, point };
}

/** The element that the user would say was clicked. */
export function subjectOf({ element }: Spot): Element {
  const subject = controlAround(element) ?? element;
  if (!isOwnInterface(subject)) return subject;
  throw new SidelongError(
    'target_not_actionable',
    'That label belongs to a control that is not part of the page.',
  );
}

export function unreachable(element: Element): SidelongError {
  const cover = occluderOf(element);
  const cause = cover
    ? `is covered by ${mention(controlAround(cover) ?? cover)}`
    : isTag(element, 'option')
      ? 'is an option: use select.choose'
      : 'is hidden, or too small to aim at';
  return new SidelongError('target_not_actionable', `${describe(element)} ${cause}.`);
}

/** Styled checkboxes hide the real one, and are clicked through their label. */
function surfacesOf(element: Element): Element[] {
  return [element, ...((isTag(element, 'input') && element.labels) || [])].filter(isRendered);
}

/** A click on a card must not land on the Delete button in its middle. */
function doesMore(hit: Element, spot: Spot): boolean {
  if ((controlAround(hit) ?? spot.element) === subjectOf(spot)) return false;
  const [actual, planned] = [clickEffects(hit), clickEffects(spot.element)];
  return (
    Boolean(actual.consequence && actual.consequence !== planned.consequence) ||
    Boolean(actual.destination && actual.destination.url !== planned.destination?.url)
  );
}

/** Scrolls the spot into view and finds what is there. */
export function land(spot: Spot): Landing {
  const { element } = spot;
  for (const surface of spot.point ? [element] : surfacesOf(element)) {
    const point = spot.point ?? expose(surface, hitPoint);
    const hit = point && elementAt(point);
    if (!hit || !encloses(surface, hit)) continue;
    if (!doesMore(hit, spot)) return { hit, point };
    const inner = mention(controlAround(hit) ?? hit);
    throw new SidelongError(
      'target_changed',
      `The pointer would land on ${inner}. Aim at that if you mean it.`,
    );
  }
  throw unreachable(element);
}

/** Takes the visible pointer to the spot. The page may change on the way, so the target is checked again. */
export async function approach(spot: Spot, { presence, signal, recheck }: Stage): Promise<Landing> {
  await presence.travelTo(land(spot).point, signal);
  recheck();
  const landing = land(spot);
  presence.place(landing.point);
  return landing;
}
