import { httpUrl } from '../../common/url.ts';
import type { Gesture } from '../../page/record/protocol.ts';
import type { Target } from '../../page/record/target.ts';
import {
  type Check,
  type Lesson,
  type LessonStep,
  parametersOf,
  slug,
  targetIn,
  unusedName,
  valueIn,
} from './lesson.ts';
import type { PageText } from './page-text.ts';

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
    const entered = 'value' in gesture || target?.role === 'radio';
    // A link in a list is as often a menu entry as an item, so that is left to the user.
    const isItem =
      row &&
      gesture.kind !== 'hover' &&
      !('value' in gesture) &&
      !(row.inside && /^(?:link|button|tab|menuitem)$/.test(target?.role ?? ''));
    done.push({
      ...step,
      parameter: target && value ? (entered ? fresh(fieldName(target)) : earlier(value)) : undefined,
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

/** The part of an address that does not depend on the item. */
function lastingAddress(url: string, examples: string[]): string {
  const { pathname = '/', hash = '' } = httpUrl(url) ?? {};
  const parts = (pathname + (/^#[/!]./.test(hash) ? hash : '')).split(/(?<=\/)/);
  const varies = parts.findIndex(
    (part) => /\d/.test(part) || examples.some((each) => slug(each) && slug(part, 20).includes(slug(each))),
  );
  return parts.slice(0, varies < 0 ? undefined : varies).join('');
}

/** The best sign of success that the page gives at the end of the demonstration. */
function checkFor(steps: LessonStep[], { url, text, lines, announcements }: PageText): Check {
  const parameters = parametersOf(steps).filter(({ example }) => /\p{L}.*\p{L}.*\p{L}/u.test(example));
  const used = (name: string, as: (step: LessonStep) => string | undefined): boolean =>
    steps.some((step) => as(step) === name);
  const isShown = (example: string): boolean =>
    text.includes(example.toLowerCase().replace(/\s+/g, ' ').trim());
  const typed = parameters.find(
    ({ name, example }) =>
      used(name, (step) => (step.gesture.kind === 'type' ? step.parameter : undefined)) && isShown(example),
  );
  if (typed) return { kind: 'shows', text: `{${typed.name}}` };
  const gone = parameters.find(
    ({ name, example }) =>
      used(name, (step) => step.rowParameter) && !lines.some((line) => same(line, example)),
  );
  const collects = steps.some(({ gesture }) => gesture.kind === 'collect');
  if (gone && !collects && !isShown(gone.example)) return { kind: 'hides', text: `{${gone.name}}` };
  const announced = announcements.find((each) => each.length <= 80 && !/\d/.test(each) && isShown(each));
  const quoted = parameters.find(({ example }) => announced?.toLowerCase().includes(example.toLowerCase()));
  if (announced) return { kind: 'shows', text: quoted ? `{${quoted.name}}` : announced };
  return {
    kind: 'address',
    text: lastingAddress(
      url,
      parameters.map(({ example }) => example),
    ),
  };
}

function actionName(gestures: Gesture[]): string {
  if (gestures.at(-1)?.kind === 'collect') return 'collect_list';
  const pressed = gestures.findLast((each) => each.kind === 'click' && each.target.role === 'button');
  return slug(pressed && targetIn(pressed)?.name?.replace('{row}', '')) || 'new_action';
}

/** A first version of the lesson, for the user to correct. `end` is the page after the last step. */
export function suggestLesson(
  recorded: LessonStep[],
  end: PageText,
  takenNames: string[],
  description = '',
): Lesson {
  const steps = withParameters(recorded);
  const name = unusedName(actionName(steps.map(({ gesture }) => gesture)), takenNames);
  return { name, description, steps, check: checkFor(steps, end) };
}
