import { SidelongError } from '../../../base/failure.ts';
import { controlAround, describe, takesValue } from '../../../page/accessibility.ts';
import { notForeign } from '../../../page/frames.ts';
import { elementAt, expose, hitPoint, isRendered, occluderOf, type Point } from '../../../page/geometry.ts';
import { locateRendered } from '../../../page/locate/locate.ts';
import { isOwnInterface } from '../../../page/off-limits.ts';
import { mention } from '../../../page/refs.ts';
import { encloses, isTag, lineage } from '../../../page/tree.ts';
import type { Stage } from './action.ts';
import { editorOf } from './code-editors.ts';
import { clickEffects, picturedConsequence } from './effects.ts';
import { type Aim, locatorOf } from './focus.ts';
import { checkPoint } from './located-points.ts';

const MAX_FIELD_PX = 80;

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

/** Where a person would click for the element, best first. */
function surfacesOf(element: Element): Element[] {
  // The middle of an open branch is one of its leaves.
  const head = element.matches('[role=treeitem]:has([role=group])') ? [...element.children] : [];
  const own = head.find(
    (each) => each.textContent.trim() && !each.matches('[role=group], :has([role=group])'),
  );
  // Widgets hide the real field behind its label, or under what they draw in its box.
  const labels = (isTag(element, 'input') && element.labels) || [];
  const boxes = takesValue(element) ? lineage(element).slice(1, 4) : [];
  const box = boxes.filter((each) => each.clientHeight < MAX_FIELD_PX && !isTag(each, 'body', 'html'));
  return [editorOf(element) ?? own ?? element, ...box, ...labels].filter(isRendered);
}

/** A click on a card must not land on the Delete button in its middle. */
function doesMore(hit: Element, spot: Spot): boolean {
  const control = controlAround(hit) ?? spot.element;
  if (control === subjectOf(spot) && !picturedConsequence(hit, control)) return false;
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
    const isBox = surface !== element && encloses(surface, element);
    if (isBox && (controlAround(hit) ?? element) !== element) continue;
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
