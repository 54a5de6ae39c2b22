import type { ToolResult } from '../../lib/chat/transcript.ts';
import { slug } from '../../lib/features/teach/lesson/lesson.ts';
import { startModelServer } from '../../tests/servers/model-server.ts';
import { launchExtension } from '../../tests/support/extension.ts';
import type { BenchResult } from '../run.ts';
import { round, sum } from '../statistics.ts';
import { installApps } from '../tasks/packages.ts';
import { CHANGES, rename, SABOTAGE, type Variant } from './changes.ts';
import { type Lane, openLane } from './lane.ts';
import { officeTasks } from './office-apps.ts';
import { ownTasks } from './own-apps.ts';
import { startStage } from './stage.ts';
import { swaggerTasks } from './swagger.ts';
import type { Task } from './task.ts';
import { reaches, teach } from './teach.ts';
import { todoTasks } from './todomvc.ts';

/** Most of a run is waiting, so several windows work at once. */
const LANES = 5;

interface Score {
  /** The changes that it survived. */
  survived: string[];
  /** The changes under which it touched a wrong element. */
  wrong: string[];
}

interface Measured {
  task: string;
  unchanged: boolean;
  taught: Score;
  baseline: Score;
  /** For each run with sabotage, whether it ended by naming its target. */
  stopped: boolean[];
}

const gist = (result: string): string => result.split('<untrusted>').at(-1).trim().slice(0, 220);

async function measure(lane: Lane, task: Task, seed: number): Promise<Measured> {
  const { app } = task;
  const name = slug(`${app.name} ${task.name}`, 9);
  const moves = task.moves(task.replayed);
  const expected = task.expected(task.replayed);
  const stage = await startStage(app, lane.page);
  function load(change?: Variant['change']): Promise<void> {
    const renamed = (css: string): string =>
      change === 'names' ? rename(css, '.css', app.names, seed) : css;
    // The page cannot read Playwright's own selectors, which name things in popups.
    const needed = moves.flatMap(({ css, row }) => (css.includes(':text') ? [] : { css: renamed(css), row }));
    return stage.load({ change, seed, needed, rows: renamed(app.rows), popups: app.popups });
  }
  await load();
  const input = await teach(lane, stage, task, name);

  const [taught, baseline] = [0, 1].map((): Score => ({ survived: [], wrong: [] }));
  async function replay(change?: Variant['change']): Promise<ToolResult> {
    await load(change);
    const result = await lane.run(name, input);
    if (stage.inputs.length) {
      taught.wrong.push(change ?? 'unchanged');
      console.error(`${name}, ${change}, wrong: ${stage.inputs.join('; ')}`);
    }
    return result;
  }

  async function succeeds(change?: Variant['change']): Promise<boolean> {
    const result = await replay(change);
    const ok = !result.errorCode && (await reaches(stage, expected));
    if (!ok) console.error(`${name}, ${change ?? 'unchanged'}: ${gist(result.text)}`);
    return ok;
  }

  const unchanged = await succeeds();
  // A locator has no parameters, so the baseline is recorded on the very row that it is then to use.
  await load();
  const locators = await stage.demonstrate(moves);
  async function follow(change: Variant['change']): Promise<void> {
    await load(change);
    const ran = await stage.follow(moves, locators).then(
      () => true,
      () => false,
    );
    if (ran && CHANGES.includes(change) && (await reaches(stage, expected))) baseline.survived.push(change);
    if (stage.inputs.length) baseline.wrong.push(change);
  }

  for (const change of CHANGES) {
    if (await succeeds(change)) taught.survived.push(change);
    await follow(change);
  }
  const stopped: boolean[] = [];
  for (const change of SABOTAGE) {
    if (change === 'row removed' && !moves.some(({ row }) => row)) continue;
    const { text } = await replay(change);
    // A run that broke off for another reason would make no wrong click either.
    stopped.push(/target_(?:not_found|ambiguous)/.test(text));
    if (!stopped.at(-1)) console.error(`${name}, ${change}: ${gist(text)}`);
    await follow(change);
  }
  await stage.close();
  console.error(
    `Measured ${name}: ${taught.survived.length} changes survived, and ${baseline.survived.length} by Playwright.`,
  );
  return { task: `${app.name}: ${task.name}`, unchanged, taught, baseline, stopped };
}

function report(results: Measured[], modelRequests: number): BenchResult {
  const total = (count: (result: Measured) => number): number => sum(results.map(count));
  const missed = ({ survived }: Score): string =>
    CHANGES.filter((change) => !survived.includes(change)).join(' ');
  const changedRuns = results.length * CHANGES.length;
  const sabotagedRuns = total(({ stopped }) => stopped.length);
  return {
    table: results.map(({ task, unchanged, taught, baseline }) => ({
      task,
      unchanged: unchanged ? 'ok' : 'failed',
      'fails after': missed(taught),
      'wrong after': taught.wrong.join(' '),
      'Playwright fails after': missed(baseline),
      'Playwright is wrong after': baseline.wrong.join(' '),
    })),
    summary: {
      tasks: results.length,
      unchanged: round(total(({ unchanged }) => Number(unchanged)) / results.length, 3),
      changedRuns,
      changed: round(total(({ taught }) => taught.survived.length) / changedRuns, 3),
      baseline: round(total(({ baseline }) => baseline.survived.length) / changedRuns, 3),
      sabotagedRuns,
      stopped: round(total(({ stopped }) => sum(stopped.map(Number))) / sabotagedRuns, 3),
      wrongClicks: total(({ taught }) => taught.wrong.length),
      baselineWrongClicks: total(({ baseline }) => baseline.wrong.length),
      modelRequests,
    },
  };
}

/** `npm run bench -- replay [seed] [words in the names of the tasks to run]` */
export async function run([seed = '1', filter = '']: string[]): Promise<BenchResult> {
  installApps();
  const all = [...ownTasks, ...todoTasks, ...swaggerTasks, ...officeTasks];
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
    return report(results, model.requests.length);
  } finally {
    await extension.close();
    await model.close();
  }
}
