import * as z from 'zod/mini';
import { fitting } from '../../../base/json.ts';
import { fits, type KeyValueStore } from '../../../store/key-value-store.ts';
import { markerSchema } from './markers.ts';

const KEY = 'site-state';
const MAX_BYTES = 1_000_000;

const snapshotSchema = z.object({
  tabId: z.number(),
  url: z.string(),
  projection: z.string(),
  /** As text, since a store may reorder keys. */
  stateJson: z.string(),
  hash: z.string(),
  markers: z.array(markerSchema),
});

export type Snapshot = z.infer<typeof snapshotSchema>;

/** The last state read of each tab and projection, newest first. */
export async function loadSnapshots(store: KeyValueStore): Promise<Snapshot[]> {
  return snapshotsIn((await store.get([KEY]))[0]);
}

function snapshotsIn(stored: unknown): Snapshot[] {
  return z.array(snapshotSchema).safeParse(stored).data ?? [];
}

/** One site's state is never compared with another's projection of the same name. */
export function sameSubject(a: Snapshot, b: Snapshot): boolean {
  return (
    a.tabId === b.tabId && a.projection === b.projection && new URL(a.url).origin === new URL(b.url).origin
  );
}

/** The oldest make room. With no room at all, a diff starts afresh, which is better than comparing with a stale state. */
export async function keepSnapshot(store: KeyValueStore, snapshot: Snapshot): Promise<void> {
  const write = store.update([KEY], ([stored]) => {
    const others = snapshotsIn(stored).filter((other) => !sameSubject(other, snapshot));
    return { [KEY]: fitting([snapshot, ...others], MAX_BYTES) };
  });
  if (!(await fits(write))) await store.remove([KEY]);
}
