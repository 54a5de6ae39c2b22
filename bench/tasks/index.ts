import { MissingData } from '../missing-data.ts';
import type { BenchResult } from '../run.ts';
import { formTasks } from './apps/form.ts';
import { gridTasks } from './apps/grid.ts';
import { nodeRedTasks } from './apps/node-red.ts';
import { sortableTasks } from './apps/sortable.ts';
import { swaggerTasks } from './apps/swagger.ts';
import { tiddlyWikiTasks } from './apps/tiddlywiki.ts';
import { todoTasks } from './apps/todomvc.ts';
import { attempt } from './attempt.ts';
import { installApps } from './packages.ts';
import { readRecording, recorded, replayed, type Turn, writeRecording } from './recording.ts';
import { startRelay } from './relay.ts';
import { type Outcomes, report } from './report.ts';
import { startPlaywright } from './sides/playwright.ts';
import { startSidelong } from './sides/sidelong.ts';
import type { Task } from './task.ts';

const SIDES = {
  sidelong: { start: startSidelong, port: 4711 },
  playwright: { start: startPlaywright, port: 4712 },
};

/** Late tasks first, and the apps in turn, so that a recording that is cut short still covers them all. */
const TASKS: Task[] = [
  todoTasks,
  tiddlyWikiTasks,
  formTasks,
  gridTasks,
  nodeRedTasks,
  swaggerTasks,
  sortableTasks,
]
  .flatMap((tasks: Task[]) =>
    tasks.map((task) => ({ task, place: tasks.filter(({ late }) => late === task.late).indexOf(task) })),
  )
  .sort((a, b) => Number(!a.task.late) - Number(!b.task.late) || a.place - b.place)
  .map(({ task }) => task);

const named = (starts: string[]): Task[] =>
  TASKS.filter(({ id }) => !starts.length || starts.some((start) => id.startsWith(start)));

/** Has a player work the tasks that have no recording yet. */
async function record(name: string, tasks: Task[]): Promise<BenchResult> {
  if (!Object.hasOwn(SIDES, name)) throw new Error(`Choose a side: ${Object.keys(SIDES).join(' or ')}.`);
  const relay = await startRelay(SIDES[name].port);
  const side = await SIDES[name].start();
  const table: BenchResult['table'] = [];
  try {
    for (const task of tasks) {
      if (await readRecording(name, task.id)) continue;
      const turns: Turn[] = [];
      const played = await attempt(task, side, (origin) =>
        recorded((request) => relay.ask(request, !turns.length), origin, turns),
      );
      await writeRecording(name, task.id, { played, turns });
      console.log(`Recorded ${task.id}.`);
      table.push({ task: task.id, ...played, passed: String(played.passed) });
    }
  } finally {
    await side.close();
  }
  await relay.close();
  return { table, summary: { recorded: table.length } };
}

async function replay(name: string, tasks: Task[]): Promise<Outcomes> {
  const outcomes: Outcomes = new Map();
  const side = await SIDES[name].start();
  try {
    for (const task of tasks) {
      const { turns, played } = (await readRecording(name, task.id)) ?? {};
      if (!turns) continue;
      const warn = (text: string): void => console.error(`${task.id} through ${name}: ${text}`);
      const outcome = await attempt(task, side, (origin) =>
        replayed(turns, origin, (line) => warn(`found no ${line}`)),
      );
      if (outcome.passed !== played.passed)
        warn(`${played.passed ? 'passed' : 'failed'} when it was recorded`);
      outcomes.set(task.id, outcome);
    }
  } finally {
    await side.close();
  }
  return outcomes;
}

async function recall(name: string, tasks: Task[]): Promise<Outcomes> {
  return new Map(
    await Promise.all(tasks.map(async ({ id }) => [id, (await readRecording(name, id))?.played])),
  );
}

/** `[task…]` replays, `played [task…]` gives the figures of the recording, and `record <side> [task…]` makes one. */
export async function run(args: string[]): Promise<BenchResult> {
  installApps();
  const [mode, ...rest] = args;
  if (mode === 'record') return record(rest[0], named(rest.slice(1)));
  const [measure, tasks] = mode === 'played' ? [recall, named(rest)] : [replay, named(args)];
  const recordings = await Promise.all(Object.keys(SIDES).map((name) => recall(name, tasks)));
  if (!recordings.some((outcomes) => [...outcomes.values()].some(Boolean))) {
    throw new MissingData('None of these tasks has a recording. See docs/reference/performance.md.');
  }
  return report(tasks, await measure('sidelong', tasks), await measure('playwright', tasks));
}
