import { serial } from '../../base/async.ts';
import { attempt, type Failure, SidelongError } from '../../base/failure.ts';
import { oncePer } from '../../base/once-per.ts';
import type { Host } from '../../host/host.ts';
import { assertReadable } from '../../tools/never-read.ts';
import { workspaceOf } from '../workspace/index.ts';
import { readRoutine, termsOf } from './files.ts';
import { type Outcome, perform } from './perform.ts';
import type { Routine } from './routine.ts';
import { dueAt, nextAfter, timeZone } from './schedule.ts';
import {
  allStates,
  changeState,
  type Entry,
  readState,
  removeState,
  type State,
  withEntry,
} from './state.ts';
import { ROUTINES_TOPIC } from './topic.ts';

const RUN_LIMIT_MS = 12 * 60_000;
/** A site or a model that is down may be back next time. */
const PASSING =
  /^(?:unreachable|incomplete|timeout|model_(?:unreachable|server|rate_limit|stalled|cut_off))$/;
const MAX_FAILURES_RUNNING = 3;
/** After sleep, the alarm may ring before the network is up. */
const RETRY_MS = 5 * 60_000;

/** One at a time, so that a `running` mark that the next finds can only be a crash's. */
const inTurn = oncePer((_: Host) => serial());
export const underWay = oncePer((_: Host) => new Map<string, AbortController>());

/** Those that wait to be run at the user's wish. */
export const asked = oncePer((_: Host) => new Set<string>());

const isScheduled = ({ approved, paused }: State): boolean => approved !== undefined && paused === undefined;

function newsOf(
  { task }: Routine,
  { outcome, text = '', added = [], removed = [] }: Entry,
): string | undefined {
  const hasLimit = task.kind === 'watch' && (task.below ?? task.above) !== undefined;
  if (outcome === 'passed' || (outcome === 'done' && task.kind === 'prompt'))
    return text || 'It has passed your value.';
  if (outcome !== 'changed' || hasLimit) return undefined;
  return [...added.map((line) => `+ ${line}`), ...removed.map((line) => `− ${line}`)].join('\n');
}

async function finish(
  host: Host,
  path: string,
  name: string,
  entry: Entry,
  more: Partial<State>,
  news?: string,
): Promise<void> {
  await changeState(host, path, ({ history, unseen }) => ({
    ...more,
    running: undefined,
    history: withEntry(history, entry),
    unseen: unseen || Boolean(news),
  }));
  if (news) await attempt(() => host.feature('routines').browser.notify(name, news.slice(0, 300)));
  await host.changed(ROUTINES_TOPIC);
}

async function fail(
  host: Host,
  path: string,
  routine: Routine | undefined,
  { code, message }: Failure,
): Promise<void> {
  const { history, due = 0 } = await readState(host, path);
  const recent = history.slice(1 - MAX_FAILURES_RUNNING).filter(({ outcome }) => outcome === 'failed');
  // An action that timed out may be half done.
  const acts = routine?.task.kind === 'action';
  const mayPass = PASSING.test(code) && !(acts && code === 'timeout');
  // One whose list is incomplete has taken all its steps, so it waits for its next time.
  const next = acts && code === 'incomplete' ? due : Math.min(due, Date.now() + RETRY_MS);
  const paused = mayPass && recent.length < MAX_FAILURES_RUNNING - 1 ? undefined : message;
  const entry: Entry = { at: Date.now(), outcome: 'failed', text: message };
  await finish(
    host,
    path,
    routine?.name ?? path,
    entry,
    {
      ...(paused ? { paused } : { due: next }),
      ...(code === 'unannounced' && { approved: undefined, consequential: true }),
    },
    paused && `Paused. ${paused}`,
  );
}

async function visit(host: Host, path: string, routine: Routine, signal: AbortSignal): Promise<Outcome> {
  const { browser } = host.feature('routines');
  const state = await readState(host, path);
  const { hash, consequential } = await termsOf(host, routine);
  if (hash !== state.approved) throw new SidelongError('denied', 'It has changed since you approved it.');
  await assertReadable(host, routine.url);
  const opened = await browser.open(routine.url);
  try {
    await changeState(host, path, () => ({ running: { at: Date.now(), tab: opened.id } }));
    const known = { ...state, consequential: state.consequential || consequential };
    return await perform(host, routine, known, await browser.loaded(opened, signal), signal);
  } finally {
    await attempt(() => browser.close(opened.id));
  }
}

async function run(host: Host, path: string): Promise<void> {
  const stop = new AbortController();
  const now = Date.now();
  // Stored first, so that a run which a crash cuts off is over and not due.
  await changeState(host, path, ({ schedule = '', due = 0 }) => ({
    running: { at: now },
    due: Math.max(nextAfter(schedule, now) ?? Number.MAX_SAFE_INTEGER, due),
    zone: timeZone(),
  }));
  underWay(host).set(path, stop);
  void host.changed(ROUTINES_TOPIC);
  let routine: Routine | undefined;
  const result = await attempt(async () => {
    routine = await readRoutine(host, path);
    return visit(host, path, routine, AbortSignal.any([stop.signal, AbortSignal.timeout(RUN_LIMIT_MS)]));
  });
  underWay(host).delete(path);
  if (!(await (await workspaceOf(host)).read(path))) return removeState(host, path);
  if (!result.ok || !routine)
    return fail(host, path, routine, result.ok ? { code: 'not_found', message: '' } : result.failure);
  const { last, ...found } = result.value;
  const entry = { ...found, at: now };
  await finish(host, path, routine.name, entry, { last }, newsOf(routine, entry));
}

/** A look can be taken again. An action cannot, until the user has seen what it did. */
async function recover(host: Host, path: string, { tab }: NonNullable<State['running']>): Promise<void> {
  const read = await attempt(() => readRoutine(host, path));
  const routine = read.ok ? read.value : undefined;
  if (tab !== undefined) await attempt(() => host.feature('routines').browser.close(tab));
  const acts = routine?.task.kind === 'action';
  const message = acts ? 'It was cut off, and may be half done. Check the site.' : 'It was cut off.';
  await fail(host, path, routine, { code: acts ? 'interrupted' : 'unreachable', message });
  if (!acts) await changeState(host, path, () => ({ due: Date.now() }));
}

async function setAlarm(host: Host): Promise<void> {
  const times = (await allStates(host)).flatMap(([, state]) => (isScheduled(state) ? (state.due ?? []) : []));
  await host.feature('routines').browser.wakeAt(times.length ? Math.min(...times) : undefined);
}

/** Runs what is due, once however many times were missed, and what was `asked` for. */
export function tick(host: Host): Promise<void> {
  return inTurn(host)(async () => {
    const sleepAgain = host.stayAwake();
    try {
      for (const [path, { running }] of await allStates(host)) {
        if (running) await recover(host, path, running);
        const state = await readState(host, path);
        const due = dueAt(state.schedule ?? '', state, Date.now());
        if (isScheduled(state) && due !== state.due)
          await changeState(host, path, () => ({ due, zone: timeZone() }));
        if (asked(host).delete(path) || (isScheduled(state) && due !== undefined && due <= Date.now()))
          await run(host, path);
      }
    } finally {
      await setAlarm(host).finally(sleepAgain);
    }
  });
}
