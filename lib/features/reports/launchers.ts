import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { KeyValueStore } from '../../store/key-value-store.ts';
import type { Slot } from '../../store/versions.ts';
import { launcherSchema, MAX_LAUNCHERS, reportSchema } from '../site-maps/index.ts';
import { decode, PREFIX, record } from '../workspace/index.ts';

const installedSchema = z.array(z.object({ launcher: launcherSchema, report: reportSchema }));

export type Installed = z.infer<typeof installedSchema>[number];

const slotOf = (origin: string): Slot<Installed[]> => ({
  key: `${PREFIX}launchers:${origin}`,
  schema: installedSchema,
});

export async function launchersAt(store: KeyValueStore, origin: string): Promise<Installed[]> {
  const slot = slotOf(origin);
  return decode(slot, (await store.get([slot.key]))[0]) ?? [];
}

export async function anyLauncher(store: KeyValueStore): Promise<boolean> {
  return (await store.keys(slotOf('').key)).length > 0;
}

function replace(store: KeyValueStore, origin: string, ids: string[], added: Installed[]): Promise<void> {
  const slot = slotOf(origin);
  return store.update([slot.key], ([stored]) => {
    const kept = (decode(slot, stored) ?? []).filter(({ launcher }) => !ids.includes(launcher.id));
    const all = [...kept, ...added];
    if (all.length > MAX_LAUNCHERS) {
      const taken = kept.map(({ launcher }) => launcher.id).join(', ');
      throw new SidelongError(
        'too_many_launchers',
        `A site has at most ${MAX_LAUNCHERS} launchers. Remove one, or replace one by its id: ${taken}.`,
      );
    }
    return all.length ? Object.fromEntries([record(slot, all)]) : { [slot.key]: undefined };
  });
}

/** One with the same id is replaced. */
export function addLaunchers(store: KeyValueStore, origin: string, added: Installed[]): Promise<void> {
  return replace(
    store,
    origin,
    added.map(({ launcher }) => launcher.id),
    added,
  );
}

export function removeLauncher(store: KeyValueStore, origin: string, id: string): Promise<void> {
  return replace(store, origin, [id], []);
}
