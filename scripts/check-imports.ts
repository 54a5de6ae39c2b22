import { readdirSync, readFileSync } from 'node:fs';
import { posix } from 'node:path';
import { parseSync } from 'vite';
import { type Import, importFaults } from './import-rules.ts';

const { dirname, join } = posix;

function importsOf(from: string): Import[] {
  const source = readFileSync(from, 'utf8');
  const { staticImports, staticExports } = parseSync(from, source).module;
  const specifiers = [
    ...[...staticImports, ...staticExports.flatMap(({ entries }) => entries)].flatMap(
      ({ moduleRequest }) => moduleRequest?.value ?? [],
    ),
    // The parser's list of dynamic imports leaves out those in types.
    ...Array.from(source.matchAll(/(?:\bimport\(\s*|declare module )'(.+?)'/g), ([, path = '']) => path),
  ];
  return specifiers
    .filter((path) => path.startsWith('.') && !path.endsWith('.json'))
    .map((path) => ({ from, to: join(dirname(from), path) }));
}

const sources = ['lib', 'components', 'extension', 'widget', 'cli']
  .flatMap((root) =>
    readdirSync(root, { recursive: true, encoding: 'utf8' }).map((path) => `${root}/${path}`),
  )
  .map((path) => path.replaceAll('\\', '/'))
  .filter((path) => /\.tsx?$/.test(path) && !/\.test\.|\/dist/.test(path));

const faults = importFaults(sources.flatMap(importsOf));
for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
