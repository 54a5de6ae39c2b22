import { consequenceOf } from '../../../page/consequence.ts';
import type { Gesture } from '../recorder/protocol.ts';
import type { LessonStep } from './lesson.ts';

/** These only show something, or set a value. */
const HARMLESS_ROLES = /^(?:tab|option|combobox|textbox|searchbox|radio|checkbox)$/;

/** A press that a page could answer by saving something. A link to a page is none. */
function isPress(gesture: Gesture): boolean {
  if (gesture.kind === 'key') return /Enter$|^Delete$|^(?:Control|Meta)\+/.test(gesture.key);
  if (gesture.kind !== 'click' && gesture.kind !== 'double_click') return gesture.kind === 'drag';
  const { role, attributes: { href = '#' } = {} } = gesture.target;
  return !HARMLESS_ROLES.test(role) && /^(?:#$|javascript:)/.test(href);
}

function plainlySends({ gesture, loads }: LessonStep): boolean {
  if ('dialog' in gesture && gesture.dialog) return true;
  if (gesture.kind === 'key') return isPress(gesture);
  if (gesture.kind !== 'click') return false;
  const { name = '', attributes } = gesture.target;
  return (
    attributes?.type === 'submit' || consequenceOf(name) !== undefined || Boolean(loads && isPress(gesture))
  );
}

/**
 * The first step that may send something, or -1. A script can send from any button in any language, so the first
 * press after the last field counts too, and with no field the last press, unless a list is read after it.
 */
export function firstSendingStep(steps: LessonStep[]): number {
  const gestures = steps.map(({ gesture }) => gesture);
  const filled = gestures.findLastIndex(
    ({ kind }) => kind === 'type' || kind === 'choose' || kind === 'pick' || kind === 'pause',
  );
  const likely =
    filled < 0
      ? gestures.findLastIndex(isPress)
      : gestures.findIndex((each, at) => at > filled && isPress(each));
  const onlyReads = gestures.at(-1)?.kind === 'collect';
  return steps.findIndex((step, at) => plainlySends(step) || (at === likely && !onlyReads));
}
