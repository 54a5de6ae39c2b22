import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { packageRoot } from '../common/package-root.ts';

/** What the script tag needs, into `folder`. */
export function copyWidget(folder: string): void {
  const built = join(packageRoot(), 'widget', 'dist');
  rmSync(join(folder, 'parts'), { recursive: true, force: true });
  for (const name of ['parts', 'reading', 'wllama', 'load.js', 'sidelong.js'])
    cpSync(join(built, name), join(folder, name), { recursive: true });
  // As Markdown, the next run would index it as a page of the site.
  cpSync(join(built, 'THIRD-PARTY-LICENCES.md'), join(folder, 'THIRD-PARTY-LICENCES.txt'));
}
