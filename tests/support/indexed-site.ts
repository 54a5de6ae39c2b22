import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { SAMPLE_PAGES } from './sample-pages.ts';

const CLI = join(import.meta.dirname, '../../cli/dist/sidelong.js');

/** Puts pages under /docs/ of `site`, each with a tag that has these attributes, and the index that the built command makes of them. */
export async function publishIndexed(site, attributes = '', pages: Record<string, string> = SAMPLE_PAGES) {
  const folder = mkdtempSync(join(tmpdir(), 'sidelong-site-'));
  for (const [path, html] of Object.entries(pages))
    writeFileSync(
      join(folder, `${path}.html`),
      `${html}<script src="/docs/search/widget/sidelong.js" data-site-index="/docs/search" ${attributes}></script>`,
    );
  execFileSync(process.execPath, [CLI, 'index', folder, '--out', join(folder, 'search'), '--widget'], {
    stdio: 'pipe',
  });
  for (const path of readdirSync(folder, { recursive: true }))
    if (path.includes('.'))
      site.pages[`/docs/${path}`] = {
        body: readFileSync(join(folder, path)),
        headers: path.endsWith('.js') ? { 'content-type': 'text/javascript' } : {},
      };
  rmSync(folder, { recursive: true });
}
