import { newId } from '../../../base/id.ts';
import type { Gesture } from '../recorder/protocol.ts';
import type { LessonStep } from './lesson.ts';

const elementOf = ({ id }: LessonStep): string => id.slice(id.indexOf(' ') + 1);

/** Whether a later gesture on the same element makes an earlier one pointless. */
function supersedes(gesture: Gesture, earlier: Gesture): boolean {
  const { kind } = gesture;
  if (kind === 'click') return gesture.checked !== undefined && earlier.kind === 'click';
  if (kind === 'double_click') return earlier.kind === 'click';
  const fills = kind === 'type' || kind === 'choose' || kind === 'pause';
  return fills && ['click', 'double_click', 'type', 'choose', 'pause'].includes(earlier.kind);
}

/** Adds a gesture, so that a word typed key by key is one step. `element` tells elements apart. */
export function withGesture(steps: LessonStep[], gesture: Gesture, element: string): LessonStep[] {
  // A card number is known for one only when it is complete, so its first digits may have come as typing.
  const kept = steps.filter(
    (step) => gesture.kind !== 'pause' || step.gesture.kind !== 'type' || elementOf(step) !== element,
  );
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
      gesture.value.endsWith('\n');
    if (!(onlyMoved || wentOn || newLine || (same && supersedes(gesture, before)))) break;
    kept.pop();
  }
  return [...kept, { id: `${newId()} ${element}`, gesture }];
}
