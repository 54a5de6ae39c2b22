import { mkdtemp, readFile, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { unzipSync } from 'fflate';
import { expect, onTestFinished, test } from 'vitest';
import { zipFolder } from './zip-folder.ts';

async function zipOf(names, time) {
  const folder = await mkdtemp(join(tmpdir(), 'sidelong-'));
  onTestFinished(() => rm(folder, { recursive: true }));
  for (const name of names) {
    await writeFile(join(folder, name), name);
    await utimes(join(folder, name), time, time);
  }
  await zipFolder(folder, join(folder, 'out.zip'));
  return readFile(join(folder, 'out.zip'));
}

test('the same files give the same zip, whenever and in whatever order they were written', async () => {
  const zip = await zipOf(['b', 'a'], 1e9);
  expect(Object.keys(unzipSync(zip))).toEqual(['a', 'b']);
  expect(await zipOf(['a', 'b'], 2e9)).toEqual(zip);
});
