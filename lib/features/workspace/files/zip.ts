import { zipSync } from 'fflate';
import { toDiskPath } from './layout.ts';
import type { Workspace } from './workspace.ts';

/**
 * The whole workspace, laid out like the folder it came from. If that folder has no place for some file, as a
 * public scope's has none for private notes, the standard layout keeps the scopes apart.
 */
export function zipWorkspace(workspace: Workspace): Promise<Uint8Array<ArrayBuffer>> {
  return workspace.use(async (files) => {
    const entries = await files.allEntries();
    const contents = await files.readAll(entries.map(({ path }) => path));
    const diskPaths = entries.map(
      ({ path, diskPath }) => diskPath ?? toDiskPath(files.origin?.layout ?? [], path),
    );
    const names = diskPaths.includes(undefined) ? entries.map(({ path }) => path) : diskPaths;
    return zipSync(Object.fromEntries(contents.flatMap((bytes, i) => (bytes ? [[names[i], bytes]] : []))));
  });
}
