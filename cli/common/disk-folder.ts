import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import {
  assertFileCount,
  type Folder,
  type FolderFile,
  isSkippedName,
} from '../../lib/features/workspace/files/folder.ts';

/** Lists a folder on disk. Symbolic links are not followed, since they could lead out of it. */
export async function openFolder(root: string): Promise<Folder & { links: string[] }> {
  const files: FolderFile[] = [];
  const links: string[] = [];
  const folders = [''];
  for (const folder of folders) {
    for (const entry of await readdir(join(root, folder), { withFileTypes: true })) {
      if (isSkippedName(entry.name)) continue;
      const path = folder + entry.name;
      const onDisk = join(root, path);
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (entry.isFile())
        files.push({ path, size: (await stat(onDisk)).size, read: () => readFile(onDisk) });
      else if (entry.isSymbolicLink()) links.push(path);
      assertFileCount(files.length);
    }
  }
  return { name: basename(resolve(root)), files, links };
}
