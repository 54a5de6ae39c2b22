import { toFailure } from '../../../base/failure.ts';
import { withoutSkipped } from './checkout.ts';
import type { WritableFolder } from './folder.ts';
import { detectLayout, toDiskPath, toWorkspacePath } from './layout.ts';
import { sameBytes } from './text.ts';
import type { Workspace } from './workspace.ts';

interface Version {
  path: string;
  bytes: Uint8Array;
  /** What the folder should hold if nobody else has changed the file. */
  base?: Uint8Array;
}

export interface PlannedFile extends Version {
  /** Absent where the folder has no place for the file. */
  diskPath?: string;
  /** `present`: the folder already has it. `elsewhere`: it belongs to a scope or site that the folder is not. */
  status: 'add' | 'update' | 'present' | 'conflict' | 'elsewhere' | 'failed';
  cause?: string;
}

async function compare(
  version: Version,
  diskPath: string | undefined,
  folder: WritableFolder,
): Promise<PlannedFile> {
  if (diskPath === undefined) return { ...version, status: 'elsewhere' };
  const onDisk = await folder.current(diskPath);
  if (sameBytes(onDisk, version.bytes)) return { ...version, diskPath, status: 'present' };
  if (!sameBytes(onDisk, version.base)) return { ...version, diskPath, status: 'conflict' };
  return { ...version, diskPath, status: onDisk ? 'update' : 'add' };
}

/** What a download would do. A checkout gets only the pending changes, and any other folder the whole workspace. */
export async function planDownload(workspace: Workspace, chosen: WritableFolder): Promise<PlannedFile[]> {
  const folder = withoutSkipped(chosen);
  const { layout } = await detectLayout(folder);
  const versions = await workspace.use(async (files) => {
    const paths = (layout ? await files.changes() : await files.allEntries()).map(({ path }) => path);
    const all: Version[] = [];
    for (const [i, bytes] of (await files.readAll(paths)).entries()) {
      const path = paths[i];
      if (path && bytes) all.push({ path, bytes, base: layout && (await files.base(path)) });
    }
    return all;
  });
  const existing = new Map(
    folder.files.toReversed().map(({ path }) => [toWorkspacePath(layout ?? [], path), path]),
  );
  const plan: PlannedFile[] = [];
  for (const version of versions) {
    plan.push(
      await compare(version, existing.get(version.path) ?? toDiskPath(layout ?? [], version.path), folder),
    );
  }
  return plan;
}

/** Carries out a plan, and gives what became of each file. Whatever was not written stays pending. */
export async function download(
  workspace: Workspace,
  folder: WritableFolder,
  plan: PlannedFile[],
): Promise<PlannedFile[]> {
  const pending = new Set((await workspace.use((files) => files.changes())).map(({ path }) => path));
  const results: PlannedFile[] = [];
  for (const planned of plan) {
    try {
      // The folder may have changed while the user read the plan.
      const file = planned.status === 'conflict' ? planned : await compare(planned, planned.diskPath, folder);
      if (file.diskPath && file.status !== 'conflict') {
        if (file.status !== 'present') await folder.write(file.diskPath, file.bytes);
        if (pending.has(file.path))
          await workspace.use((files) => files.markDownloaded(file.path, file.bytes));
      }
      results.push(file);
    } catch (error) {
      results.push({ ...planned, status: 'failed', cause: toFailure(error).message });
    }
  }
  return results;
}
