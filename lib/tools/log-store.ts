import { serial } from '../base/async.ts';
import { newId } from '../base/id.ts';
import { isObject } from '../base/json.ts';
import { oncePer } from '../base/once-per.ts';
import type { KeyValueStore } from '../store/key-value-store.ts';
import { eventSchema, type LogEvent, toEvents } from './log-events.ts';
import type { Services } from './services.ts';
import { unwritten } from './unwritten.ts';

// Each event has a key of its own, so that writing one costs the same however long the log is.

export const MAX_EVENTS = 2000;
const PREFIX = 'log:1:';
const VISITOR = 'log:visitor';
const PRUNE_EVERY = 100;

export interface SessionLog {
  ok: true;
  /** Tells one browser's log from another's. It is random, and clearing the log replaces it. */
  visitorId: string;
  /** How many events the log holds, of which `events` are the latest. */
  eventCount: number;
  /** Oldest first. */
  events: LogEvent[];
}

const writer = oncePer(() => ({ inTurn: serial(), written: 0, pruneAt: 0 }));

async function savedKeys(host: Services): Promise<string[]> {
  const [keys] = await host.store.get(['keys']);
  const values = [...(isObject(keys) ? Object.values(keys) : []), host.site().access?.key];
  return values.filter((key) => typeof key === 'string');
}

/** Keys sort by time. They end in the type, so that events of one type are found without reading the rest. */
function keyOf({ timestamp, type }: LogEvent, count: number): string {
  return `${PREFIX}${timestamp}:${String(count).padStart(9, '0')}:${type}`;
}

async function eventKeys(host: Services): Promise<string[]> {
  return (await host.log.store.keys(PREFIX)).sort();
}

export function writeEvents(host: Services): Promise<void> {
  const state = writer(host);
  return state.inTurn(async () => {
    const batch = unwritten(host).splice(0);
    if (!batch.length) return;
    const keys = await savedKeys(host);
    const entries = batch
      .flatMap((each) => toEvents(each, keys))
      .map((event) => [keyOf(event, state.written++), event]);
    await host.log.store.set(Object.fromEntries(entries));
    if (state.written < state.pruneAt) return;
    state.pruneAt = state.written + PRUNE_EVERY;
    await host.log.store.remove((await eventKeys(host)).slice(0, -MAX_EVENTS));
  });
}

/** Runs once all that was logged before is written. A full disk must not keep the log from being read or cleared. */
async function whenWritten<T>(host: Services, work: (store: KeyValueStore) => Promise<T>): Promise<T> {
  await writeEvents(host).catch(() => undefined);
  return writer(host).inTurn(() => work(host.log.store));
}

async function visitorId(store: KeyValueStore): Promise<string> {
  const [stored] = await store.get([VISITOR]);
  if (typeof stored === 'string') return stored;
  const id = newId();
  await store.set({ [VISITOR]: id }).catch(() => undefined);
  return id;
}

/** Unlike `readLog` it stores nothing of its own, so a private chat may use it. */
export function latestEvents(
  host: Services,
  limit: number,
  type?: string,
): Promise<Pick<SessionLog, 'eventCount' | 'events'>> {
  return whenWritten(host, async (store) => {
    const keys = (await eventKeys(host))
      .slice(-MAX_EVENTS)
      .filter((key) => !type || key.endsWith(`:${type}`));
    const stored = await store.get(keys.slice(-limit));
    return {
      eventCount: keys.length,
      events: stored.flatMap((value) => eventSchema.safeParse(value).data ?? []),
    };
  });
}

export async function readLog(host: Services, limit: number): Promise<SessionLog> {
  return { ok: true, visitorId: await whenWritten(host, visitorId), ...(await latestEvents(host, limit)) };
}

/** What a model or an agent may get of it: nothing of the conversations on sites that are never read. */
export async function readableLog(host: Services, limit: number): Promise<SessionLog> {
  const log = await readLog(host, limit);
  const hidden = new Set<string>();
  for (const shelf of new Set(log.events.map(({ shelf }) => shelf)))
    if (!(await host.mayRead(shelf))) hidden.add(shelf);
  return { ...log, events: log.events.filter(({ shelf }) => !hidden.has(shelf)) };
}

export function forgetEvents(host: Services, matches: (event: LogEvent) => boolean): Promise<void> {
  return whenWritten(host, async (store) => {
    const keys = await eventKeys(host);
    const events = (await store.get(keys)).map((value) => eventSchema.safeParse(value).data);
    await store.remove(keys.filter((_, index) => !events[index] || matches(events[index])));
  });
}

export function clearLog(host: Services): Promise<void> {
  return whenWritten(host, async (store) => store.remove([VISITOR, ...(await eventKeys(host))]));
}
