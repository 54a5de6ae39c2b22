// Each engine builds from a folder of HTML in a process of its own, and is asked through loopback HTTP.
import { execFile } from 'node:child_process';
import { copyFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import MiniSearch from 'minisearch';
import { functionWords } from '../../lib/base/search/function-words.ts';
import { words } from '../../lib/base/search/terms.ts';
import { openIndex } from '../../lib/features/site-search/files/open.ts';
import { asText, searchIndex } from '../../lib/features/site-search/search.ts';
import { MINI_OPTIONS } from './mini-options.ts';

export type Ask = (question: string) => Promise<{ url: string; text: string }[]>;

export interface Engine {
  /** The command line that writes the index into `<site>/<name>`. */
  command(site: string): string[];
  /** As a new visitor, who has downloaded nothing. */
  open(site: string, origin: string): Promise<Ask>;
}

const at = (path: string): string => join(import.meta.dirname, path);
let visits = 0;

interface PagefindResult {
  data(): Promise<{ url: string; content: string; locations: number[] }>;
}

/** Pagefind wants every word. So it gets the keywords, and fewer of them until it finds pages. */
async function openPagefind(site: string, origin: string): Promise<Ask> {
  // A copy, since the module keeps what it has downloaded.
  const copy = join(site, `pagefind/visit-${visits++}.mjs`);
  copyFileSync(join(site, 'pagefind/pagefind.js'), copy);
  const pagefind = await import(pathToFileURL(copy).href);
  await pagefind.options({ basePath: `${origin}/pagefind/`, baseUrl: '/' });
  return async (question) => {
    const common = functionWords(words(question));
    const keywords = [...new Intl.Segmenter(undefined, { granularity: 'word' }).segment(question)]
      .filter(({ segment, isWordLike }) => isWordLike && !common.has(words(segment)[0] ?? ''))
      .map(({ segment }) => segment)
      .sort((a, b) => b.length - a.length);
    let results: PagefindResult[] = [];
    for (; keywords.length && !results.length; keywords.pop())
      ({ results } = await pagefind.search(keywords.join(' ')));
    // It gives whole pages, so each of the first three is cut to the 170 words with the most matches.
    return (await Promise.all(results.slice(0, 3).map((result) => result.data()))).map(
      ({ url, content, locations }) => {
        const near = (start: number): number =>
          locations.filter((it) => it >= start && it < start + 130).length;
        const start = Math.max(0, (locations.toSorted((a, b) => near(b) - near(a))[0] ?? 0) - 30);
        const unspaced = content.includes('\u200b');
        return {
          url,
          text: content
            .split(unspaced ? '\u200b' : /\s+/)
            .slice(start, start + 170)
            .join(unspaced ? '' : ' '),
        };
      },
    );
  };
}

export const ENGINES: Record<string, Engine> = {
  sidelong: {
    command: (site) => [
      process.execPath,
      at('../../cli/dist/sidelong.js'),
      'index',
      site,
      '--out',
      join(site, 'sidelong'),
    ],
    open: async (_, origin) => {
      const files = await openIndex('/sidelong', origin);
      return async (question) => (await searchIndex(files, question)).hits.map(asText);
    },
  },
  pagefind: {
    command: (site) => [at('../node_modules/.bin/pagefind'), '--silent', '--site', site],
    open: openPagefind,
  },
  minisearch: {
    command: (site) => [process.execPath, '--import', 'tsx', at('mini-build.ts'), site],
    open: async (_, origin) => {
      const index = MiniSearch.loadJSON(
        await (await fetch(`${origin}/minisearch.json`)).text(),
        MINI_OPTIONS,
      );
      return async (question) =>
        index
          .search(question)
          .slice(0, 30)
          .map(({ url, text }) => ({ url, text }));
    },
  },
};

/** CPU seconds and peak megabytes, by GNU time. */
export async function build(
  { command }: Engine,
  site: string,
): Promise<{ cpuSeconds: number; megabytes: number }> {
  const report = join(site, '.time');
  await promisify(execFile)('/usr/bin/time', ['-o', report, '-f', '%U %S %M', ...command(site)]);
  const [user = 0, system = 0, kilobytes = 0] = readFileSync(report, 'utf8').split(' ').map(Number);
  return { cpuSeconds: Math.round(10 * (user + system)) / 10, megabytes: Math.round(kilobytes / 1024) };
}
