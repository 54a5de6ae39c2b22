import { newId } from '../../../base/id.ts';
import type { Gesture } from '../recorder/protocol.ts';
import { HELD_DIGIT } from '../recorder/protocol.ts';
import type { LessonStep } from './lesson.ts';
import { valueIn } from './lesson.ts';

const HELD = new RegExp(`^\\s*${HELD_DIGIT}[${HELD_DIGIT} -]*$`);

const elementOf = ({ id }: LessonStep): string => id.slice(id.indexOf(' ') + 1);

/** Whether a later gesture on the same element makes an earlier one pointless. */
function supersedes(gesture: Gesture, earlier: Gesture): boolean {
  const { kind } = gesture;
  if (kind === 'click') return gesture.checked !== undefined && earlier.kind === 'click';
  if (kind === 'double_click') return earlier.kind === 'click';
  // A list may take several options, and a calendar two days.
  if (kind === 'pick') return earlier.kind !== 'pick';
  const fills = kind === 'type' || kind === 'choose' || kind === 'pause';
  return fills && ['click', 'double_click', 'type', 'choose', 'pause'].includes(earlier.kind);
}

/** Whether Enter began a line in the text, as opposed to sending it. */
function breaksLine(value: string, earlier?: LessonStep): boolean {
  const was = earlier?.gesture.kind === 'type' ? earlier.gesture.value : value;
  const isSameText = was.replaceAll('\n', '') === value.replaceAll('\n', '');
  return value.endsWith('\n') || (isSameText && value.length > was.length);
}

/** Adds a gesture, so that a word typed key by key is one step. `element` tells elements apart. */
export function withGesture(steps: LessonStep[], gesture: Gesture, element: string): LessonStep[] {
  const isTyping = (step: LessonStep): boolean => step.gesture.kind === 'type' && elementOf(step) === element;
  // Digits that were held back, or the pause for them, take the place of their dots.
  const held = steps.findLast((step) => isTyping(step) && HELD.test(valueIn(step.gesture) ?? ''));
  const fills = gesture.kind === 'type' || gesture.kind === 'pause';
  const kept = steps.filter((step) => step === held || gesture.kind !== 'pause' || !isTyping(step));
  if (held && fills) return kept.map((step) => (step === held ? { ...step, gesture } : step));
  for (let last = kept.at(-1); last; last = kept.at(-1)) {
    const { gesture: before } = last;
    const same = elementOf(last) === element;
    // Each step names its own target, so moving the focus there is not needed.
    const onlyMoved = before.kind === 'key' && /^(?:Shift\+)?Tab$/.test(before.key);
    const wentOn = before.kind === 'open' && gesture.kind === 'open';
    const newLine =
      same &&
      gesture.kind === 'type' &&
      before.kind === 'key' &&
      /Enter$/.test(before.key) &&
      breaksLine(gesture.value, kept.at(-2));
    if (!(onlyMoved || wentOn || newLine || (same && supersedes(gesture, before)))) break;
    kept.pop();
  }
  return [...kept, { id: `${newId()} ${element}`, gesture }];
}
