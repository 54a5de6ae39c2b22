import { setTimeout as sleep } from 'node:timers/promises';
import { withStep } from '../../lib/features/teach/lesson/edit.ts';
import { type Lesson, parametersOf, targetIn } from '../../lib/features/teach/lesson/lesson.ts';
import type { Lane } from './lane.ts';
import type { Stage } from './stage.ts';
import type { Task } from './task.ts';

const SETTLE_MS = 1500;
/** A demonstration is not what is measured, and a slow one must not end the run. */
const DEMONSTRATION_MS = 15_000;

/** The one edit that a user makes in the review: "Ask which row each time", where that is not yet ticked. */
function reviewed(lesson: Lesson, { taught }: Task): Lesson {
  return lesson.steps.reduce((edited, { id }) => {
    const step = edited.steps.find((each) => each.id === id);
    const name = Object.keys(taught).find((key) => taught[key] === targetIn(step.gesture)?.row?.text);
    return name && !step.rowParameter ? withStep(edited, { ...step, rowParameter: `row_${name}` }) : edited;
  }, lesson);
}

/** Gives the arguments of the replay. */
export async function teach(
  { page, session, arrived }: Lane,
  stage: Stage,
  task: Task,
  name: string,
): Promise<Record<string, unknown>> {
  await arrived();
  await session.request('permissions.allowTab', { url: page.url() });
  await session.request('teach.start', { description: '' });
  await stage.demonstrate(task.moves(task.taught), () => page.locator('[data-sidelong=recording]').waitFor());
  if (!(await reaches(stage, task.expected(task.taught), DEMONSTRATION_MS)))
    throw new Error(`The demonstration of ${name} failed.`);
  // A person takes a moment to reach for Finish.
  await sleep(SETTLE_MS);
  await session.request('teach.finish');
  const lesson = reviewed({ ...(await session.request('replay.cards', 0)).review.lesson, name }, task);
  await session.request('teach.save', lesson);
  const keyOf = (example: string): string | undefined =>
    Object.keys(task.taught).find((key) => task.taught[key] === example);
  return Object.fromEntries(
    parametersOf(lesson.steps).map(({ name: each, example, kind }) => {
      const value = task.replayed[keyOf(example)] ?? example;
      return [each, kind === 'number' || kind === 'yes-no' ? JSON.parse(value) : value];
    }),
  );
}

export async function reaches(stage: Stage, expected: string, withinMs = SETTLE_MS): Promise<boolean> {
  for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(50)) {
    if ((await stage.state().catch(() => undefined)) === expected) return true;
  }
  return false;
}
