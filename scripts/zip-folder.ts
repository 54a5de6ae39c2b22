import { readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { type Zippable, zipSync } from 'fflate';

/** Sorted names and a fixed time, so that the same files always give the same zip. */
export async function zipFolder(folder: string, zipPath: string): Promise<void> {
  const files: Zippable = {};
  for (const name of (await readdir(folder, { recursive: true })).sort()) {
    const path = join(folder, name);
    if ((await stat(path)).isFile()) files[name.replaceAll(sep, '/')] = await readFile(path);
  }
  await writeFile(zipPath, zipSync(files, { mtime: new Date(2000, 0, 1) }));
}
