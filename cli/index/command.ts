import { statSync } from 'node:fs';
import { join, relative, sep } from 'node:path';
import { parseArgs } from 'node:util';
import { SidelongError } from '../../lib/base/failure.ts';
import { httpUrl } from '../../lib/base/url.ts';
import { buildIndex } from '../../lib/features/site-search/files/build.ts';
import type { IndexedPage } from '../../lib/features/site-search/files/format.ts';
import { type Command, EXIT, type Output, usageError } from '../common/command.ts';
import { copyWidget } from './copy-widget.ts';
import { crawl } from './crawl.ts';
import { readFolder } from './folder.ts';
import { toIndexed } from './pages.ts';
import type { Harvest, Page } from './read.ts';
import { readSlots, writeIndex } from './stored-index.ts';

const PROGRESS_MS = 2000;

/** The way from the index to the site's root, which then holds under any sub-path. */
function rootFrom(out: string, folder: string): string {
  const way = relative(out, folder).split(sep);
  return way.every((step) => step === '..' || !step) ? `${way.join('/') || '.'}/` : '../';
}

/** With the addresses of the pages that may only have failed for now. */
async function readSite(
  source: string,
  output: Output,
): Promise<{ pages: Page[]; failed: number; ailing: Set<string> }> {
  const found = { pages: [] as Page[], failed: 0, ailing: new Set<string>() };
  let shownAt = Date.now();
  const harvest: Harvest = {
    add: ({ links: _, ...page }) => {
      found.pages.push(page);
      if (Date.now() - shownAt < PROGRESS_MS) return;
      shownAt = Date.now();
      output.error(`Read ${found.pages.length} pages…`);
    },
    fail: (path, cause, gone) => {
      found.failed++;
      if (!gone) found.ailing.add(`./${path}`);
      // A site's words must not be able to send a terminal commands.
      output.error(`Could not read /${path}: ${cause}`.replace(/\p{Cc}/gu, ' '));
    },
  };
  const start = httpUrl(source);
  output.error(`Reading ${source}`);
  await (start ? crawl(start, harvest) : readFolder(source, harvest));
  return found;
}

export const command: Command = {
  help: `Usage: sidelong index <folder or URL> --out <folder>

Writes the static files from which the widget answers for a whole site. It reads the HTML, Markdown and PDFs
of a built site, or crawls one origin by its sitemap and links. Publish the files, and name their folder in
the tag's data-site-index.

Options:
  --out <folder>  Where the index goes. An earlier one there is updated.
  --root <path>   The address of a folder's site, such as /docs/. By default it is taken from where
                  --out lies in the folder, or else to be the index's parent.
  --widget        Also copy the widget, to widget/sidelong.js in the index's folder.

Exit codes: 0 written, even if some pages failed; 1 nothing was written; 2 wrong usage.`,

  async run(args, output): Promise<number> {
    const options = {
      out: { type: 'string' },
      root: { type: 'string' },
      widget: { type: 'boolean' },
    } as const;
    const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
    const [source, ...extra] = positionals;
    if (!source || extra.length || !values.out) throw usageError('Give one folder or URL, and --out.');
    if (!httpUrl(source) && !statSync(source, { throwIfNoEntry: false })?.isDirectory())
      throw usageError(`There is no folder "${source}". An address starts with https://.`);
    const slots = readSlots(values.out);

    const { pages, failed, ailing } = await readSite(source, output);
    const indexed = toIndexed(pages);
    if (!indexed.length)
      throw new SidelongError('no_text', 'No page with text was found, so nothing was written.');
    const kept = new Map<string, IndexedPage>();
    for (const part of slots) {
      if (part && ailing.has(part.url))
        kept.set(part.url, {
          ...part,
          passages: [...(kept.get(part.url)?.passages ?? []), ...part.passages],
        });
    }

    const built = buildIndex(
      [...indexed, ...kept.values()],
      slots.map((part) => part?.url),
    );
    const root = values.root?.replace(/\/?$/, '/') ?? (httpUrl(source) ? '/' : rootFrom(values.out, source));
    const changed = writeIndex(values.out, built, root);
    if (values.widget) copyWidget(join(values.out, 'widget'));
    output.log(
      `Indexed ${built.counts.pages} pages in ${values.out}. Files changed: ${changed}. Pages that failed: ${failed}.`,
    );
    return EXIT.ok;
  },
};
