import { execSync } from 'node:child_process';
import { rm } from 'node:fs/promises';
import { relative } from 'node:path';
import { build, mergeConfig } from 'vite';
import { builds, CLI_DIST, EXTENSION_DIST, WIDGET_DIST } from '../vite.config.ts';
import { makeDebuggerBuild } from './debugger-build.ts';
import { zipFolder } from './zip-folder.ts';

const watch = process.argv.includes('--watch');
const zip = `${EXTENSION_DIST}/../sidelong-extension.zip`;

// A test runner sets this to `test`, which would put React's development build in the product.
process.env.NODE_ENV = 'production';

for (const folder of [EXTENSION_DIST, WIDGET_DIST, CLI_DIST])
  await rm(folder, { recursive: true, force: true });
for (const config of builds) await build(watch ? mergeConfig(config, { build: { watch: {} } }) : config);

if (process.argv.includes('--debugger')) {
  await makeDebuggerBuild(EXTENSION_DIST, `${EXTENSION_DIST}-debugger`);
  console.log(`Built ${relative('', EXTENSION_DIST)}-debugger.`);
} else if (watch) {
  console.log('Rebuilding on change. Reload the extension at chrome://extensions to use a new build.');
} else if (!process.argv.includes('--quick')) {
  execSync('tsc --project tsconfig.types.json', { stdio: 'inherit' });
  await zipFolder(EXTENSION_DIST, zip);
  console.log(
    `Built ${[EXTENSION_DIST, zip, WIDGET_DIST, CLI_DIST].map((path) => relative('', path)).join(', ')}.`,
  );
}
