import { execFileSync } from 'node:child_process';
import { copyFile, readFile, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { build, mergeConfig } from 'vite';
import { builds, CLI_DIST, EXTENSION_DIST, PACKAGE_DIST, WIDGET_DIST } from '../vite.config.ts';
import { buildTypes } from './build-types.ts';
import { makeDebuggerBuild } from './debugger-build.ts';
import { collectLicences } from './licences.ts';
import { zipFolder } from './zip-folder.ts';

const has = (flag: string): boolean => process.argv.includes(flag);
const folders = [EXTENSION_DIST, WIDGET_DIST, CLI_DIST, PACKAGE_DIST];

// A test runner sets this to `test`, which would put React's development build in the product.
process.env.NODE_ENV = 'production';

for (const folder of folders) {
  await rm(folder, { recursive: true, force: true });
  const licences = collectLicences();
  const extra = { plugins: [licences.plugin], build: { watch: has('--watch') ? {} : null } };
  for (const config of builds)
    if (config.build?.outDir?.startsWith(folder)) await build(mergeConfig(config, extra));
  if (!has('--watch')) await licences.write(folder);
}

// The demo site's index, made as an owner would make it.
if (!has('--watch')) {
  const command = [
    join(CLI_DIST, 'sidelong.js'),
    'index',
    'widget/demo',
    '--out',
    join(WIDGET_DIST, 'search'),
  ];
  execFileSync(process.execPath, command, { stdio: 'pipe' });
}

if (has('--watch')) {
  console.log('Rebuilding on change. Reload the extension at chrome://extensions to use a new build.');
} else if (!has('--quick')) {
  const zip = join(EXTENSION_DIST, '../sidelong-extension.zip');
  await buildTypes(join(PACKAGE_DIST, 'types'));
  await copyFile('LICENSE', join(EXTENSION_DIST, 'LICENSE'));
  // The pages that it links to are not shipped.
  const privacy = await readFile('docs/reference/privacy.md', 'utf8');
  await writeFile(
    join(EXTENSION_DIST, 'PRIVACY.md'),
    privacy.replace(/\[([^\]]+)\]\([\w-]+\.md[^)]*\)/g, '$1'),
  );
  await zipFolder(EXTENSION_DIST, zip);
  // On stderr, since `npm pack` runs this and programs read its output.
  console.error(`Built ${[zip, ...folders].map((path) => relative('', path)).join(', ')}.`);
}

if (has('--debugger')) {
  await makeDebuggerBuild(EXTENSION_DIST, `${EXTENSION_DIST}-debugger`);
  console.log(`Built ${relative('', EXTENSION_DIST)}-debugger.`);
}
