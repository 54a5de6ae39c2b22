import { type Lesson, type LessonStep, targetIn, valueIn } from './lesson.ts';

const rowText = ({ gesture }: LessonStep): string | undefined => targetIn(gesture)?.row?.text;

/** The lesson with one step changed. Steps in the same row, a shared parameter and the check follow it. */
export function withStep(lesson: Lesson, changed: LessonStep): Lesson {
  const before = lesson.steps.find(({ id }) => id === changed.id);
  if (!before) return lesson;
  const key = before.rowParameter === changed.rowParameter ? 'parameter' : 'rowParameter';
  const [from, to] = [before[key], changed[key]];
  // A name that passes through another's on the way, as it is typed, must not take that one along.
  const example = (step: LessonStep): string | undefined =>
    key === 'rowParameter' || !('value' in step.gesture) ? rowText(step) : step.gesture.value;
  const steps = lesson.steps.map((step) => {
    if (step.id === changed.id) return changed;
    if (
      rowText(step) === undefined ||
      rowText(step)?.toLowerCase() !== example(before)?.toLowerCase() ||
      step.rowParameter !== from
    )
      return step;
    return from === undefined && key === 'parameter' ? step : { ...step, rowParameter: to };
  });
  const shared = steps.some(
    (step) => from !== undefined && [step.parameter, step.rowParameter].includes(from),
  );
  const replacement = to === undefined ? (example(before) ?? '') : `{${to}}`;
  const text =
    from === undefined || shared
      ? lesson.check.text
      : lesson.check.text.replaceAll(`{${from}}`, () => replacement);
  // A check that expected a fixed value follows it.
  const expected =
    changed.parameter === undefined && text === valueIn(before.gesture)
      ? valueIn(changed.gesture)
      : undefined;
  return { ...lesson, steps, check: { ...lesson.check, text: expected ?? text } };
}
