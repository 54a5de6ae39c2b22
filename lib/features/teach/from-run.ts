import { SidelongError } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { httpUrl } from '../../base/url.ts';
import type { Part } from '../../chat/transcript.ts';
import { withGesture } from './lesson/fold.ts';
import { type LessonStep, MAX_STEPS, targetIn, withLoadAtEnd } from './lesson/lesson.ts';
import type { Gesture } from './recorder/protocol.ts';
import type { Mark } from './trail.ts';

/** A taught step scrolls to its target and focuses it by itself. */
const NEEDLESS = /^(?:viewport\.scroll|dom\.focus|text\.select)$/;
const BACKS_OUT = /^(?:cancel|close|back|dismiss|no|×)$/i;

function onlyMoves({ gesture }: Mark): boolean {
  if (gesture?.kind !== 'click') return gesture?.kind === 'hover';
  return /^(?:link|tab|checkbox|switch)$/.test(gesture.target.role);
}

function backsOut({ gesture }: Mark): boolean {
  if (gesture?.kind === 'key') return gesture.key === 'Escape';
  return gesture?.kind === 'click' && BACKS_OUT.test(gesture.target.name ?? '');
}

/** Steps that came back to the same page are dropped only if none could have changed something out of sight. */
function isDetour(loop: Mark[]): boolean {
  const [first, ...rest] = loop;
  const last = rest.pop();
  if (!first || !last) return false;
  const inner = rest.every((mark) => onlyMoves(mark) || mark.gesture?.kind === 'type');
  return loop.every(onlyMoves) || (backsOut(last) && inner);
}

export function withoutDeadEnds(marks: Mark[]): Mark[] {
  const kept: Mark[] = [];
  for (const mark of marks) {
    const since = kept.findIndex(({ state }, at) => state === mark.state && isDetour(kept.slice(at)));
    if (since >= 0) kept.length = since;
    kept.push(mark);
  }
  return kept;
}

const fieldOf = (gesture: Gesture): string => JSON.stringify(targetIn(gesture) ?? null);

/** A taught step replaces a field's text, and so would wipe what the agent only added to. */
function assertNothingAdded(marks: Mark[]): void {
  for (const [at, { gesture, adds }] of marks.entries()) {
    const next = marks[at + 1]?.gesture;
    if (gesture?.kind !== 'type' || !adds || (next?.kind === 'type' && fieldOf(next) === fieldOf(gesture)))
      continue;
    throw new SidelongError(
      'not_teachable',
      'This run added to the text of a field, which an action would replace.',
    );
  }
}

/** The steps of an answer that worked with primitives. `parts` are the answer's, and say where it went by address. */
export function stepsOfRun(marks: Mark[], parts: Part[]): LessonStep[] {
  let steps: LessonStep[] = [];
  let previous: Mark | undefined;
  const needed = withoutDeadEnds(marks.filter(({ primitive }) => !NEEDLESS.test(primitive)));
  assertNothingAdded(needed);
  for (const mark of needed) {
    const { gesture, primitive, url, part } = mark;
    if (!gesture)
      throw new SidelongError(
        'not_teachable',
        `This run used ${primitive} in a way that an action cannot repeat.`,
      );
    if (previous && httpUrl(url)?.origin !== httpUrl(previous.url)?.origin) {
      throw new SidelongError(
        'not_teachable',
        'This run worked on several sites, and an action belongs to one.',
      );
    }
    const between = parts.slice(previous?.part, part);
    const navigated = between.some(
      (each) => each.type === 'tool' && each.name === 'browser.navigate' && !each.result?.errorCode,
    );
    if (!previous || navigated) steps = withGesture(steps, { kind: 'open', url }, newId());
    else if (previous.load !== mark.load) steps = withLoadAtEnd(steps);
    steps = withGesture(steps, gesture, fieldOf(gesture));
    previous = mark;
  }
  if (steps.length > MAX_STEPS)
    throw new SidelongError('too_many_steps', `An action may have ${MAX_STEPS} steps.`);
  return steps;
}
