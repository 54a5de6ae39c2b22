import { execSync } from 'node:child_process';
import { cp, mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import config from '../tsconfig.types.json' with { type: 'json' };

const declarationOf = (source: string): string => source.replace(/\.tsx?$/, '.d.ts');

/** The declarations that the public entries reach. The rest would need packages that users do not install. */
export async function buildTypes(folder: string): Promise<void> {
  const all = await mkdtemp(join(tmpdir(), 'sidelong-types-'));
  execSync(`tsc --project tsconfig.types.json --outDir "${all}"`, { stdio: 'inherit' });
  const reached = new Set(config.include.map(declarationOf));
  for (const file of reached) {
    await cp(join(all, file), join(folder, file));
    for (const [, path = ''] of (await readFile(join(all, file), 'utf8')).matchAll(
      /(?:from |import\()['"](\.[^'"]+)/g,
    )) {
      reached.add(join(dirname(file), declarationOf(path)));
    }
  }
  await rm(all, { recursive: true });
}
