import * as z from 'zod/mini';
import { attempt, SidelongError, toFailure } from '../../base/failure.ts';
import { command } from '../../host/command.ts';
import type { Host } from '../../host/host.ts';
import { WORKSPACE_TOPIC } from '../site-maps/index.ts';
import { editFiles, encodeText, visitOf, workspaceOf } from '../workspace/index.ts';
import { fromItsStart, readRoutine, type Terms, termsOf } from './files.ts';
import { isRoutinePath, type Routine, routineSchema, VERSION } from './routine.ts';
import { asked, tick, underWay } from './runner.ts';
import { nextAfter, timeZone } from './schedule.ts';
import { allStates, changeState, entrySchema, readState, removeState, type State } from './state.ts';
import { ROUTINES_TOPIC } from './topic.ts';

export interface Listed extends Pick<State, 'due' | 'paused' | 'unseen' | 'history'> {
  path: string;
  routine?: Routine;
  terms?: Terms;
  /** Why it cannot be read or approved. */
  fault?: string;
  approved: boolean;
  running: boolean;
}

const path = z.string().check(z.refine(isRoutinePath));

async function listed(host: Host, at: string): Promise<Listed> {
  const { approved, consequential, due, paused, unseen, history } = await readState(host, at);
  const found: Pick<Listed, 'routine' | 'terms'> = {};
  const read = await attempt(async () => {
    found.routine = await readRoutine(host, at);
    found.terms = { ...(await termsOf(host, found.routine)), ...(consequential && { consequential }) };
  });
  const fault = read.ok ? undefined : read.failure.message;
  return {
    path: at,
    ...found,
    fault,
    due,
    paused,
    unseen,
    history,
    approved: approved !== undefined && approved === found.terms?.hash,
    running: underWay(host).has(at) || asked(host).has(at),
  };
}

/** Tells the views at once, and does not wait for a run. */
async function changed(host: Host, runNow?: string): Promise<void> {
  if (runNow && !underWay(host).has(runNow)) asked(host).add(runNow);
  tick(host).catch((error: unknown) => host.notify(toFailure(error)));
  await host.changed(ROUTINES_TOPIC);
}

function stop(host: Host, at: string): void {
  asked(host).delete(at);
  underWay(host).get(at)?.abort(new SidelongError('stopped', 'You stopped it.'));
}

export const list = command(z.unknown(), async (_, { host }) => {
  const entries = await (await workspaceOf(host)).use((files) => files.allEntries());
  return Promise.all(entries.flatMap((entry) => (isRoutinePath(entry.path) ? listed(host, entry.path) : [])));
});

export const hasNews = command(z.void(), async (_, { host }) =>
  (await allStates(host)).some(([, { unseen }]) => unseen),
);

/** Gives its path. It does not run until it is approved. */
export const save = command(
  z.object({ path: z.optional(path), routine: routineSchema }),
  async ({ path: given, routine: drafted }, { host, tab, thread }) => {
    if (thread.state.private || tab.incognito)
      throw new SidelongError('denied', 'A private chat stores nothing. End it to make a routine.');
    const routine = await fromItsStart(host, drafted);
    await termsOf(host, routine);
    const saved = await (await workspaceOf(host)).use(async (files) => {
      const { folder, existing } = await visitOf(files, 'private', routine.url, new Date());
      const stem = `routines/${
        routine.name
          .toLowerCase()
          .match(/[\p{L}\d]+/gu)
          ?.slice(0, 6)
          .join('-') ?? 'routine'
      }`;
      let name = `${stem}.json`;
      for (let count = 2; existing.includes(name); count++) name = `${stem}-${count}.json`;
      const at = given ?? folder + name;
      await files.write(at, encodeText(`${JSON.stringify({ version: VERSION, ...routine }, null, 2)}\n`));
      return at;
    });
    // A new file may have the path of a deleted one.
    await changeState(host, saved, () => ({
      approved: undefined,
      paused: undefined,
      ...(!given && { history: [], last: undefined, consequential: undefined }),
    }));
    await host.changed(WORKSPACE_TOPIC);
    await changed(host);
    return saved;
  },
);

/** `hash` is that of the terms which the user saw. A watch takes its first reading at once. */
export const approve = command(z.object({ path, hash: z.string() }), async ({ path: at, hash }, { host }) => {
  const routine = await readRoutine(host, at);
  if ((await termsOf(host, routine)).hash !== hash)
    throw new SidelongError('target_changed', 'The routine has just changed. Look at it again.');
  const { schedule } = routine;
  await changeState(host, at, () => ({
    approved: hash,
    paused: undefined,
    schedule,
    due: nextAfter(schedule, Date.now()),
    zone: timeZone(),
  }));
  await changed(host, routine.task.kind === 'watch' ? at : undefined);
});

export const runNow = command(path, (at, { host }) => changed(host, at));

/** Pausing also stops a run. Resuming skips what fell due meanwhile. */
export const setPaused = command(
  z.object({ path, paused: z.boolean() }),
  async ({ path: at, paused }, { host }) => {
    if (paused) stop(host, at);
    await changeState(host, at, ({ schedule = '' }) =>
      paused ? { paused: '' } : { paused: undefined, due: nextAfter(schedule, Date.now()) },
    );
    await changed(host);
  },
);

export const markSeen = command(path, async (at, { host }) => {
  await changeState(host, at, () => ({ unseen: undefined }));
  await host.changed(ROUTINES_TOPIC);
});

/** Gives what `workspace.undo` and `restoreHistory` take. The routine then needs approving again. */
export const remove = command(path, async (at, { host }) => {
  stop(host, at);
  const { history } = await readState(host, at);
  const edits = await (await workspaceOf(host)).use((files) => editFiles(files, [{ path: at }]));
  await removeState(host, at);
  await host.changed(WORKSPACE_TOPIC);
  await changed(host);
  return { path: at, edits, history };
});

export const restoreHistory = command(
  z.object({ path, history: z.array(entrySchema) }),
  async ({ path: at, history }, { host }) => {
    await changeState(host, at, () => ({ history }));
    await host.changed(ROUTINES_TOPIC);
  },
);
