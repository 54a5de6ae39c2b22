import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gunzipSync, gzipSync } from 'node:zlib';
import { parseJson } from '../../lib/base/json.ts';
import type { BuiltIndex } from '../../lib/features/site-search/files/build.ts';
import {
  type IndexedPage,
  MANIFEST,
  manifestSchema,
  PARTS_PER_FILE,
  textFile,
  textFileSchema,
  VERSION,
} from '../../lib/features/site-search/files/format.ts';
import { usageError } from '../common/command.ts';

const OWN_FOLDERS = ['terms', 'text', 'spelling'];
const STAGE = '.incoming';

const bytesAt = (path: string): Buffer | undefined => (existsSync(path) ? readFileSync(path) : undefined);

/** Nothing for a file that is missing or damaged, which is then written anew. */
function unpacked(path: string): string | undefined {
  try {
    return gunzipSync(readFileSync(path)).toString();
  } catch {
    return undefined;
  }
}

/** The parts in each slot of the index in `out`. It refuses a folder in which it would overwrite someone's files. */
export function readSlots(out: string): (IndexedPage | null)[] {
  const manifest = bytesAt(join(out, MANIFEST));
  if (manifest && !manifestSchema.safeParse(parseJson(manifest.toString())).success)
    throw usageError(`${join(out, MANIFEST)} is not Sidelong's. Give --out a folder of its own.`);
  const slots: (IndexedPage | null)[] = [];
  while (existsSync(join(out, textFile(slots.length)))) {
    const parts = textFileSchema.safeParse(parseJson(unpacked(join(out, textFile(slots.length))) ?? '')).data;
    slots.push(...Array.from({ length: PARTS_PER_FILE }, (_, at) => parts?.[at] ?? null));
  }
  return slots;
}

/** Writes what differs beside the old index, and only then moves it into place. Gives how many files changed. */
export function writeIndex(out: string, { counts, files }: BuiltIndex, root: string): number {
  const stage = join(out, STAGE);
  const changed: string[] = [];
  const build = createHash('sha1');
  function write(path: string, data: string | Buffer): void {
    mkdirSync(dirname(join(stage, path)), { recursive: true });
    writeFileSync(join(stage, path), data);
    changed.push(path);
  }

  try {
    for (const [path, value] of files) {
      const json = JSON.stringify(value);
      build.update(json);
      if (unpacked(join(out, path)) !== json) write(path, gzipSync(json));
    }
    const manifest = JSON.stringify({
      version: VERSION,
      build: build.digest('hex').slice(0, 10),
      root,
      ...counts,
    });
    if (bytesAt(join(out, MANIFEST))?.toString() !== manifest) write(MANIFEST, manifest);
    for (const folder of OWN_FOLDERS) mkdirSync(join(out, folder), { recursive: true });
    for (const path of changed) renameSync(join(stage, path), join(out, path));
  } finally {
    rmSync(stage, { recursive: true, force: true });
  }
  const stale = OWN_FOLDERS.flatMap((folder) =>
    readdirSync(join(out, folder)).map((name) => `${folder}/${name}`),
  ).filter((path) => /\/\d+\.bin$/.test(path) && !files.has(path));
  for (const path of stale) rmSync(join(out, path));
  return changed.length + stale.length;
}
