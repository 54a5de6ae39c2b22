import { SidelongError } from '../../../base/failure.ts';
import { controlAround } from '../../../page/accessibility.ts';
import type { Point } from '../../../page/geometry.ts';
import { identityOf, mention } from '../../../page/refs.ts';
import { outerLineage } from '../../../page/tree.ts';

// Site maps locate an element, then click at its coordinates. Remembering which element each point was
// given out for lets that click notice when the page has moved in between.

const MAX_POINTS = 500;

const points = new Map<string, string>();

const keyOf = ({ x, y }: Point): string => `${Math.round(x)},${Math.round(y)}`;

export function rememberPoint(point: Point, element: Element): void {
  points.delete(keyOf(point));
  points.set(keyOf(point), identityOf(element));
  const [oldest] = points.keys();
  if (oldest && points.size > MAX_POINTS) points.delete(oldest);
}

export function forgetPoint(point: Point): void {
  points.delete(keyOf(point));
}

/** An element that was merely rendered anew passes, since it is compared by what it means. */
export function checkPoint(point: Point, hit: Element): void {
  const located = points.get(keyOf(point));
  if (!located || outerLineage(hit).some((each) => identityOf(each) === located)) return;
  throw new SidelongError(
    'target_changed',
    `What was located at ${keyOf(point)} is no longer there. Now it is ${mention(controlAround(hit) ?? hit)}.`,
  );
}
