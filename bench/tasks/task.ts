import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';

/** An app in its first state, on a loopback port. */
export interface Instance<State> {
  url: string;
  /** For an app whose state is on its server, and so says nothing of the page: how long that takes to draw. */
  drawingMs?: number;
  /** The app's own record of what it holds. A page that keeps its own has none until it has loaded. */
  state(): Promise<State | undefined>;
  close(): Promise<void>;
}

export interface Task<State = unknown> {
  /** `<app>-<what>`, which also names its recordings. */
  id: string;
  /** Kept from whoever wrote the tools, and reported apart. */
  late?: true;
  prompt: string;
  start(): Promise<Instance<State>>;
  /** Turns the first state into the only one that passes, so a change to anything else fails too. */
  change(state: State): unknown;
}

export function tasksOf<State>(
  app: string,
  start: Task<State>['start'],
  tasks: Omit<Task<State>, 'start'>[],
): Task<State>[] {
  return tasks.map((task) => ({ ...task, id: `${app}-${task.id}`, start }));
}

/** How long an app may take to save what was done last. */
const SAVING_MS = 4000;

/** Call it before the work begins. It refuses a task that the untouched app would pass. */
export async function judgeOf(task: Task, app: Instance<unknown>): Promise<() => Promise<boolean>> {
  for (const deadline = Date.now() + 300_000; !(await app.state()); await sleep(100)) {
    if (Date.now() > deadline) throw new Error(`The page of ${task.id} did not load.`);
  }
  const wanted = structuredClone(await app.state());
  task.change(wanted);
  const passes = async (): Promise<boolean> => isDeepStrictEqual(await app.state(), wanted);
  if (await passes()) throw new Error(`${task.id} passes on the untouched app.`);

  return async () => {
    for (let waited = 0; waited < SAVING_MS; waited += 500) {
      await sleep(500);
      if (await passes()) return true;
    }
    return false;
  };
}
