import { setTimeout as sleep } from 'node:timers/promises';
import type { ToolResult } from '../../lib/chat/transcript.ts';
import { withStep } from '../../lib/features/teach/lesson/edit.ts';
import { type Lesson, parametersOf, slug, targetIn } from '../../lib/features/teach/lesson/lesson.ts';
import { startModelServer } from '../../tests/servers/model-server.ts';
import { launchExtension } from '../../tests/support/extension.ts';
import type { BenchResult } from '../run.ts';
import { sum } from '../statistics.ts';
import { CHANGES, SABOTAGE, type Variant } from './changes.ts';
import { type Lane, openLane } from './lane.ts';
import { ownTasks } from './own-apps.ts';
import { type Stage, startStage } from './stage.ts';
import { swaggerTasks } from './swagger.ts';
import type { Args, Task } from './task.ts';
import { todoTasks } from './todomvc.ts';

/** Most of a run is waiting, so several windows work at once. */
const LANES = 5;
const SETTLE_MS = 1500;
/** A demonstration is not what is measured, and a slow one must not end the run. */
const DEMONSTRATION_MS = 15_000;

interface Measured {
  task: string;
  unchanged: boolean;
  /** The changes that it survived. */
  changed: string[];
  baseline: string[];
  wrongClicks: number;
  /** Runs with the target removed or duplicated that ended by saying so. */
  stopped: number;
}

/** The one edit that a user makes in the review: "Ask which row each time", where that is not yet ticked. */
function reviewed(lesson: Lesson, { taught }: Task): Lesson {
  return lesson.steps.reduce((edited, { id }) => {
    const step = edited.steps.find((each) => each.id === id);
    const name = Object.keys(taught).find((key) => taught[key] === targetIn(step.gesture)?.row?.text);
    return name && !step.rowParameter ? withStep(edited, { ...step, rowParameter: `row_${name}` }) : edited;
  }, lesson);
}

async function teach(
  { page, session, arrived }: Lane,
  stage: Stage,
  task: Task,
  name: string,
): Promise<Args> {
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
    parametersOf(lesson.steps).map(({ name: each, example }) => [
      each,
      task.replayed[keyOf(example)] ?? example,
    ]),
  );
}

async function reaches(stage: Stage, expected: string, withinMs = SETTLE_MS): Promise<boolean> {
  for (const deadline = Date.now() + withinMs; Date.now() < deadline; await sleep(50)) {
    if ((await stage.state().catch(() => undefined)) === expected) return true;
  }
  return false;
}

const gist = (result: string): string => result.split('<untrusted>').at(-1).trim().slice(0, 220);

async function measure(lane: Lane, task: Task, seed: number): Promise<Measured> {
  const name = slug(`${task.app.name} ${task.name}`, 9);
  const moves = task.moves(task.replayed);
  const expected = task.expected(task.replayed);
  const { css, row } = moves.at(-1);
  const variant = (change?: Variant['change']): Variant => ({
    change,
    seed,
    victim: { css, row, rows: task.app.rows },
  });
  const stage = await startStage(task.app, lane.page);
  await stage.load(variant());
  const input = await teach(lane, stage, task, name);

  async function replay(change?: Variant['change']): Promise<ToolResult> {
    await stage.load(variant(change));
    return lane.run(name, input);
  }

  async function succeeds(change?: Variant['change']): Promise<boolean> {
    const result = await replay(change);
    const ok = !result.errorCode && (await reaches(stage, expected));
    if (!ok) console.error(`${name}, ${change ?? 'unchanged'}: ${gist(result.text)}`);
    return ok;
  }

  const unchanged = await succeeds();
  const proper = stage.inputs.slice(0, stage.inputs.indexOf('victim'));
  if (unchanged && !stage.inputs.includes('victim'))
    throw new Error(`${name} never reached its last target.`);

  // A path has no parameters, so the baseline is recorded on the very row that it is then to use.
  await stage.load(variant());
  const paths = await stage.demonstrate(moves);
  const changed: string[] = [];
  const baseline: string[] = [];
  for (const change of CHANGES) {
    if (await succeeds(change)) changed.push(change);
    await stage.load(variant(change));
    if (
      await stage.followPaths(moves, paths).then(
        () => reaches(stage, expected),
        () => false,
      )
    )
      baseline.push(change);
  }

  let wrongClicks = 0;
  let stopped = 0;
  for (const change of SABOTAGE) {
    const { text } = await replay(change);
    // A run that broke off for another reason would make no wrong click either.
    if (/target_(?:not_found|ambiguous)/.test(text)) stopped++;
    else console.error(`${name}, ${change}: ${gist(text)}`);
    // Any input but those that lead up to the target is wrong, and so is one on either copy of it.
    const wrong = stage.inputs.filter((each, at) => each !== proper[at]);
    if (wrong.length) console.error(`${name}, ${change}: ${wrong.join('; ')}`);
    wrongClicks += wrong.length;
  }
  await stage.close();
  console.error(
    `Measured ${name}: ${changed.length} changes survived, and ${baseline.length} by the CSS path.`,
  );
  return { task: `${task.app.name}: ${task.name}`, unchanged, changed, baseline, wrongClicks, stopped };
}

/** `npm run bench -- replay [seed] [words in the names of the tasks to run]` */
export async function run([seed = '1', filter = '']: string[]): Promise<BenchResult> {
  const all = [...ownTasks, ...todoTasks, ...swaggerTasks];
  const tasks = all.filter(({ app, name }) => new RegExp(filter, 'i').test(`${app.name}: ${name}`));
  const model = await startModelServer();
  const extension = await launchExtension();
  try {
    await extension.chooseModel(model.baseUrl);
    const relay = await extension.openTab(extension.url('options/index.html'));
    const results: Measured[] = [];
    const waiting = tasks.entries();
    const lanes = Array.from({ length: LANES }, async (_, index) => {
      const lane = await openLane(extension, relay, index);
      // A task gets the same changes whether it runs alone or with the rest.
      for (const [at, task] of waiting)
        results[at] = await measure(lane, task, Number(seed) * 7919 + all.indexOf(task) * 104_729);
    });
    // Closing the browser under the other lanes would hide the error of the one that failed.
    await Promise.allSettled(lanes);
    await Promise.all(lanes);
    const total = (count: (result: Measured) => number): number => sum(results.map(count));
    const missed = (passed: string[]): string =>
      CHANGES.filter((change) => !passed.includes(change)).join(' ');
    return {
      table: results.map(({ task, unchanged, changed, baseline, wrongClicks }) => ({
        task,
        unchanged: unchanged ? 'ok' : 'failed',
        'fails after': missed(changed),
        'CSS path fails after': missed(baseline),
        'wrong clicks': wrongClicks,
      })),
      summary: {
        tasks: results.length,
        unchanged: total(({ unchanged }) => Number(unchanged)) / results.length,
        changed: total(({ changed }) => changed.length) / (results.length * CHANGES.length),
        baseline: total(({ baseline }) => baseline.length) / (results.length * CHANGES.length),
        wrongClicks: total(({ wrongClicks }) => wrongClicks),
        stopped: total(({ stopped }) => stopped) / (results.length * SABOTAGE.length),
        modelRequests: model.requests.length,
      },
    };
  } finally {
    await extension.close();
    await model.close();
  }
}
