import { lstat, mkdir, readFile, rename, writeFile } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import { SidelongError } from '../../lib/base/failure.ts';
import { newId } from '../../lib/base/id.ts';
import type { Handlers } from '../../lib/features/bridge/peer.ts';
import { assertSize } from '../../lib/features/site-maps/map/file-text.ts';
import { assertSafePath } from '../../lib/features/site-maps/map/paths.ts';
import { type Folder, isSkippedName } from '../../lib/features/workspace/files/folder.ts';
import { toBytes, toContent } from '../../lib/features/workspace/files/storage.ts';
import { openFolder } from '../common/disk-folder.ts';
import { hasCode } from './system-error.ts';

function unlessMissing<T>(work: Promise<T>): Promise<T | undefined> {
  return work.catch((error: unknown) => {
    if (!hasCode(error, 'ENOENT')) throw error;
    return undefined;
  });
}

/** The folder given as `--storage`. No path leads out of it, or to a file that Upload would skip. */
export class StorageFolder {
  readonly root: string;

  constructor(root: string) {
    this.root = resolve(root);
  }

  list(): Promise<Folder> {
    return openFolder(this.root);
  }

  /** Changes whenever a file is added, removed or written. */
  async fingerprint(): Promise<string> {
    const { files } = await this.list();
    const stats = await Promise.all(files.map(({ path }) => unlessMissing(lstat(join(this.root, path)))));
    return JSON.stringify(files.map(({ path, size }, i) => [path, size, stats[i]?.mtimeMs, stats[i]?.ino]));
  }

  async read(path: string): Promise<Uint8Array | undefined> {
    const file = await this.#inside(path);
    const stats = await unlessMissing(lstat(file));
    if (!stats?.isFile()) return undefined;
    assertSize(path, stats.size);
    return readFile(file);
  }

  /** All or nothing, so that a crash never leaves half a map. */
  async write(path: string, bytes: Uint8Array): Promise<void> {
    const file = await this.#inside(path);
    await mkdir(dirname(file), { recursive: true });
    // A name that listings skip.
    const draft = join(dirname(file), `._${newId()}`);
    await writeFile(draft, bytes, { mode: (await unlessMissing(lstat(file)))?.mode });
    await rename(draft, file);
  }

  async #inside(path: string): Promise<string> {
    assertSafePath(path);
    let at = this.root;
    for (const name of path.split('/')) {
      at = join(at, name);
      if (isSkippedName(name) || (await unlessMissing(lstat(at)))?.isSymbolicLink()) {
        throw new SidelongError(
          'invalid_path',
          `"${path}" passes through a symbolic link or a skipped name.`,
        );
      }
    }
    return at;
  }
}

export function requireFolder(folder: StorageFolder | undefined): StorageFolder {
  if (folder) return folder;
  throw new SidelongError('no_storage', 'The bridge was started without --storage <folder>.');
}

export function folderHandlers(folder: StorageFolder | undefined): Handlers {
  return {
    'folder.list': async () => {
      const { name, files } = await requireFolder(folder).list();
      return { name, files: files.map(({ path, size }) => ({ path, size })) };
    },
    'folder.read': async (path) => {
      const bytes = await requireFolder(folder).read(path);
      return bytes && toContent(bytes);
    },
    'folder.write': ({ path, content }) => requireFolder(folder).write(path, toBytes(content)),
  };
}
