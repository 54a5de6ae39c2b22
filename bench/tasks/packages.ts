import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

export function installApps(): void {
  if (!process.env.SKIP_BUILD)
    execSync('npm install --ignore-scripts --no-audit --no-fund --silent', { cwd: import.meta.dirname });
}

/** Loads an app when it is first needed, which is after the install. */
export const loadPackage = createRequire(import.meta.url);

/** A file of an installed package, whether or not the package exports it. */
export const packageFile = (path: string): string | undefined =>
  loadPackage.resolve
    .paths(path)
    .map((folder) => join(folder, path))
    .find((file) => existsSync(file));
