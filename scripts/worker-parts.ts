import type { Plugin } from 'vite';

/** Each file costs a few milliseconds at its first use, so smaller parts stay in the entry. */
const OWN_FILE_CHARS = 15_000;

/**
 * A service worker has no `import()`, and Chrome loads its whole script at every wake. `importScripts` does
 * work later on, for the files that were also loaded while the worker was installed.
 */
const loader = (files: string[]): string => `const $parts = {};
const $loaded = {};
function $require(path) {
  const file = path.split('/').at(-1);
  if (!$loaded[file]) {
    if (!$parts[file]) importScripts('/worker/' + file);
    const module = { exports: {} };
    $loaded[file] = module;
    $parts[file]($require, module.exports, module);
  }
  return $loaded[file].exports;
}
addEventListener('install', () => importScripts(...${JSON.stringify(files)}));
`;

/** Has the CommonJS chunks of the worker's build run on first use, and the large ones also load only then. */
export const workerParts: Plugin = {
  name: 'worker-parts',
  generateBundle(_, bundle): void {
    const chunks = Object.values(bundle).filter((each) => each.type === 'chunk');
    const entry = chunks.find(({ isEntry }) => isEntry);
    if (!entry) return;
    const apart = chunks.filter(
      (chunk) =>
        chunk !== entry && !entry.imports.includes(chunk.fileName) && chunk.code.length > OWN_FILE_CHARS,
    );
    const joined = chunks.filter((chunk) => !apart.includes(chunk));
    for (const chunk of chunks) {
      const name = JSON.stringify(chunk.fileName.split('/').at(-1));
      chunk.code = `$parts[${name}] = function (require, exports, module) {"use strict";${chunk.code}\n};\n`;
    }
    const start = loader(apart.map(({ fileName }) => `/${fileName}`));
    entry.code = [start, ...joined.map(({ code }) => code), `$require('${entry.fileName}');\n`].join('');
    for (const { fileName } of joined) if (fileName !== entry.fileName) delete bundle[fileName];
  },
};
