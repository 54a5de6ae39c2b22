import { escapeRegExp } from '../../../base/escape-regexp.ts';
import type { Target } from '../../../page/locate/target.ts';
import type { Gesture, Skipped } from '../recorder/protocol.ts';
import { suggestCheck } from './check.ts';
import {
  answerIn,
  isTick,
  type Lesson,
  type LessonStep,
  mentionedIn,
  parametersOf,
  rowParametersOf,
  slug,
  targetIn,
  unusedName,
  valueIn,
} from './lesson.ts';
import type { PageText } from './page-text.ts';

const MAX_DESCRIPTION_CHARS = 200;

const same = (one = '', other = ''): boolean => one.trim().toLowerCase() === other.trim().toLowerCase();

function fieldName({ role, name, attributes = {} }: Target): string {
  if (role === 'radio') return slug(attributes.name) || 'choice';
  const label = slug(name, 4).split('_').length <= 3 && slug(name);
  return label || slug(attributes.name ?? attributes.id) || 'text';
}

/** What was typed or chosen becomes a parameter, and so does the row in which something was done. */
function withParameters(steps: LessonStep[]): LessonStep[] {
  const done: LessonStep[] = [];
  for (const step of steps) {
    const known = parametersOf(done);
    const earlier = (text?: string): string | undefined =>
      known.find(({ example }) => same(example, text))?.name;
    const fresh = (name: string): string =>
      unusedName(
        name,
        known.map((each) => each.name),
      );
    const { gesture } = step;
    const target = targetIn(gesture);
    const { row } = target ?? {};
    const value = valueIn(gesture);
    const entered = 'value' in gesture || target?.role === 'radio' || (isTick(gesture) && !row);
    // Such a control is called after its value.
    const named =
      target && gesture.kind === 'pick' && gesture.spot ? { ...target, name: target.near } : target;
    // A link in a list is as often a menu entry as an item, so that is left to the user.
    const isItem =
      row &&
      gesture.kind !== 'hover' &&
      !('value' in gesture) &&
      !mentionedIn(row.text, rowParametersOf(done)).length &&
      !(row.inside && /^(?:link|button|tab|menuitem)$/.test(target?.role ?? ''));
    done.push({
      ...step,
      parameter:
        named && value
          ? entered
            ? fresh(fieldName(named))
            : isTick(gesture)
              ? undefined
              : earlier(value)
          : undefined,
      answerParameter: answerIn(gesture) ? (earlier(answerIn(gesture)) ?? fresh('answer')) : undefined,
      rowParameter: row && (earlier(row.text) ?? (isItem ? fresh(slug(row.column) || 'item') : undefined)),
    });
  }
  // A hover is for the step after it, and so in the same row.
  return done.map((step, at) => {
    const next = done[at + 1];
    const follows =
      next &&
      step.gesture.kind === 'hover' &&
      step.gesture.target.row?.text === targetIn(next.gesture)?.row?.text;
    return follows ? { ...step, rowParameter: next.rowParameter } : step;
  });
}

function actionName(gestures: Gesture[]): string {
  if (gestures.at(-1)?.kind === 'collect') return 'collect_list';
  const pressed = gestures.findLast((each) => each.kind === 'click' && each.target.role === 'button');
  return slug(pressed && targetIn(pressed)?.name?.replace('{row}', '')) || 'new_action';
}

function withSlot(text: string, value: string, name: string): string {
  return text.replace(new RegExp(`(?<![\\w{])${escapeRegExp(value)}(?![\\w}])`, 'gi'), `{${name}}`);
}

/** What was done, by a person or by the agent. */
export interface Demonstration {
  origin: string;
  description: string;
  steps: LessonStep[];
  skipped?: Skipped[];
  /** The page's text just before the last click or key. */
  shown?: string;
}

/** A first version of the lesson, for the user to correct. `end` is the page after the last step. */
export function suggestLesson(done: Demonstration, end: PageText, takenNames: string[]): Lesson {
  const steps = withParameters(done.steps);
  const name = unusedName(actionName(steps.map(({ gesture }) => gesture)), takenNames);
  // It may be the user's own request, with the very values that an action does not keep.
  const description = parametersOf(steps)
    .reduce(
      (text, { name: slot, example, kind }) =>
        example && kind !== 'yes-no' ? withSlot(text, example, slot) : text,
      done.description,
    )
    .slice(0, MAX_DESCRIPTION_CHARS);
  return { name, description, steps, check: suggestCheck(steps, end, done.shown) };
}
