// MiniSearch reads no HTML, so it is given the passages that Sidelong makes.
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import MiniSearch from 'minisearch';
import { readFolder } from '../../cli/index/folder.ts';
import { toIndexed } from '../../cli/index/pages.ts';
import type { Page } from '../../cli/index/read.ts';
import { plainText } from '../../lib/features/reading/content/plain-text.ts';
import { MINI_OPTIONS } from './mini-options.ts';

const [site = ''] = process.argv.slice(2);
const pages: Page[] = [];
await readFolder(site, { add: (page) => pages.push(page), fail: console.error });
const index = new MiniSearch(MINI_OPTIONS);
for (const { url, title, passages } of toIndexed(pages)) {
  for (const { markdown, heading = '' } of passages)
    index.add({ id: index.documentCount, url, title: `${title} ${heading}`, text: plainText(markdown) });
}
writeFileSync(join(site, 'minisearch.json'), JSON.stringify(index));
