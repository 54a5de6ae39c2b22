import { nameOf, roleOf } from '../../../page/accessibility.ts';
import { boxOf, clickablePoint } from '../../../page/geometry.ts';
import { matchText } from '../../../page/locate/locate.ts';
import { refOf } from '../../../page/refs.ts';
import { clip, textOf } from '../../../page/text.ts';
import type { Value } from '../primitives/protocol.ts';
import { rememberPoint } from './located-points.ts';

const MAX_TEXT_CHARS = 2000;

function label(element: Element, maxChars: number): Value {
  return { tag_name: element.localName, text: clip(textOf(element) || matchText(element), maxChars) };
}

/** Who an element is, in terms that a later call accepts. */
export function identify(element: Element): Value {
  return { ...label(element, 200), role: roleOf(element), name: nameOf(element), ref: refOf(element) };
}

/** Whether and where a click would reach the element. A later click at that point is held to it. */
export function clickability(element: Element): Value {
  const point = clickablePoint(element);
  if (point) rememberPoint(point, element);
  return { clickable: point !== undefined, ...(point && { clickable_center: point }) };
}

export function measure(element: Element): Value {
  return {
    ...label(element, MAX_TEXT_CHARS),
    bounding_box: boxOf(element).toJSON(),
    ...clickability(element),
  };
}
