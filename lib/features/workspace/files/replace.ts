import { attempt } from '../../../base/failure.ts';
import type { Checkout } from './checkout.ts';
import { Files } from './files.ts';
import { GENERATIONS, rootSlot } from './storage.ts';
import { sameBytes } from './text.ts';
import type { Workspace } from './workspace.ts';

const KEYS_AT_ONCE = 5000;

/** The paths that an upload would take out of the workspace, and those that it would overwrite. */
export interface Loss {
  removed: string[];
  changed: string[];
}

/**
 * What the user should see before this upload, if anything. Pending changes carry over, and new versions from the
 * same folder are what an upload is for.
 */
export async function lossFrom(workspace: Workspace, checkout: Checkout): Promise<Loss | undefined> {
  const loss = await attempt(() =>
    workspace.use(async (files) => {
      const pending = new Set((await files.changes()).map(({ path }) => path));
      const paths = (await files.allEntries()).map(({ path }) => path).filter((path) => !pending.has(path));
      const removed = paths.filter((path) => !checkout.files.has(path));
      if (!removed.length && files.origin?.name === checkout.name) return undefined;
      const shared = paths.filter((path) => checkout.files.has(path));
      const stored = await files.readAll(shared);
      const changed = shared.filter((path, at) => !sameBytes(stored[at], checkout.files.get(path)?.bytes));
      return removed.length + changed.length ? { removed, changed } : undefined;
    }),
  );
  // Uploading is the way out of damage.
  return loss.ok ? loss.value : undefined;
}

/** Holds the workspace as it is now, in memory. Gives the function that brings it back, with any changes since. */
export function snapshot(workspace: Workspace): Promise<() => Promise<void>> {
  const { store } = workspace;
  return workspace.exclusive(async () => {
    const keys = await store.keys(GENERATIONS);
    const [root, ...values] = await store.get([rootSlot.key, ...keys]);
    const entries = keys.map((key, at) => [key, values[at]]);

    return () =>
      workspace.use(async (uploaded) => {
        const since = (await uploaded.changes()).map(({ path }) => path);
        const changed = await uploaded.readAll(since);
        const stale = await store.keys(GENERATIONS);
        for (let at = 0; at < entries.length; at += KEYS_AT_ONCE)
          await store.set(Object.fromEntries(entries.slice(at, at + KEYS_AT_ONCE)));
        await store.update([], () => ({ [rootSlot.key]: root }));

        const files = await Files.open(store);
        for (const [at, path] of since.entries()) {
          const bytes = changed[at];
          if (bytes && !sameBytes(bytes, await files.read(path))) await files.write(path, bytes);
        }
        const restored = new Set(keys);
        await store.remove(stale.filter((key) => !restored.has(key)));
      });
  });
}
