import { readdir, readFile, stat } from 'node:fs/promises';
import { join } from 'node:path';
import robotsParser from 'robots-parser';
import { toFailure } from '../../lib/base/failure.ts';
import { MAX_FILE_BYTES, readerFor } from './formats.ts';
import { AGENT, type Harvest } from './read.ts';

/** Stands in for the site's own origin, which a folder does not know. */
const ANY_ORIGIN = 'https://site.invalid/';
const NOT_PUBLISHED = /^(?:\.|node_modules$|404\.html?$)/;

/** Links are not followed, since they may lead out of the site. */
async function* filesIn(folder: string, below: string[] = []): AsyncGenerator<string[]> {
  const entries = await readdir(join(folder, ...below), { withFileTypes: true });
  for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
    if (NOT_PUBLISHED.test(entry.name)) continue;
    if (entry.isDirectory()) yield* filesIn(folder, [...below, entry.name]);
    else if (entry.isFile()) yield [...below, entry.name];
  }
}

/** Reads a built site. */
export async function readFolder(folder: string, harvest: Harvest): Promise<void> {
  const rules = robotsParser(
    `${ANY_ORIGIN}robots.txt`,
    await readFile(join(folder, 'robots.txt'), 'utf8').catch(() => ''),
  );
  for await (const names of filesIn(folder)) {
    const written = names.map(encodeURIComponent).join('/');
    const path = written.replace(/(?<=^|\/)index\.html?$/i, '');
    const read = readerFor(written);
    if (!read || [path, written].some((each) => rules.isDisallowed(ANY_ORIGIN + each, AGENT))) continue;
    try {
      const file = join(folder, ...names);
      if ((await stat(file)).size > MAX_FILE_BYTES) throw new Error('It is over 100 MB.');
      const page = await read(await readFile(file));
      harvest.add({ ...page, path: page.permalink?.replace(/^\/+/, '') ?? path });
    } catch (error) {
      harvest.fail(path, toFailure(error).message);
    }
  }
}
