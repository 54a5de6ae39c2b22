import * as z from 'zod/mini';
import type { Host } from '../../host/host.ts';
import { type VersionedRecord, versionedRecord } from '../../store/versions.ts';

const PREFIX = 'routine:';
const MAX_ENTRIES = 200;

const lines = z.array(z.string());

export const entrySchema = z.object({
  at: z.number(),
  outcome: z.enum(['first', 'same', 'changed', 'passed', 'done', 'ran', 'failed']),
  /** The value, the model's answer, or why it failed. */
  text: z.optional(z.string()),
  number: z.optional(z.number()),
  added: z.optional(lines),
  removed: z.optional(lines),
});

const stateSchema = z.object({
  /** A hash of all that the user approved. */
  approved: z.optional(z.string()),
  /** A run came to a step that pays, sends or deletes, so its approval warns of that. */
  consequential: z.optional(z.boolean()),
  /** A copy of the file's, so that a wake-up reads no file. */
  schedule: z.optional(z.string()),
  due: z.optional(z.number()),
  zone: z.optional(z.string()),
  /** Why it is paused. Empty if the user paused it. */
  paused: z.optional(z.string()),
  /** Stored before a run, and so left by one that a crash cut off. */
  running: z.optional(z.object({ at: z.number(), tab: z.optional(z.number()) })),
  /** It has news that the user has not looked at. */
  unseen: z.optional(z.boolean()),
  /** The last reading, and a hash of what was read. */
  last: z.optional(z.object({ at: z.number(), of: z.string(), lines, number: z.optional(z.number()) })),
  history: z.array(entrySchema),
});

export type Entry = z.infer<typeof entrySchema>;
/** What this browser knows of a routine. It is not in the workspace, which others can write. */
export type State = z.infer<typeof stateSchema>;

const recordOf = (path: string): VersionedRecord<State> =>
  versionedRecord({
    key: PREFIX + path,
    version: 1,
    holds: 'routines',
    schema: stateSchema,
    empty: { history: [] },
  });

export const readState = ({ store }: Host, path: string): Promise<State> => recordOf(path).read(store);

export const changeState = (
  { store }: Host,
  path: string,
  change: (state: State) => Partial<State>,
): Promise<void> => recordOf(path).change(store, (state) => ({ ...state, ...change(state) }));

export const removeState = ({ store }: Host, path: string): Promise<void> => store.remove([PREFIX + path]);

export async function allStates(host: Host): Promise<[path: string, state: State][]> {
  const paths = (await host.store.keys(PREFIX)).map((key) => key.slice(PREFIX.length));
  return Promise.all(paths.map(async (path) => [path, await readState(host, path)]));
}

/** Of runs in a row that found no change, the latest stands for all. */
export function withEntry(history: Entry[], entry: Entry): Entry[] {
  const repeats = entry.outcome === 'same' && history.at(-1)?.outcome === 'same';
  return [...history.slice(0, repeats ? -1 : undefined), entry].slice(-MAX_ENTRIES);
}
