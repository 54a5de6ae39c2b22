import { copyFile, mkdir, readFile, writeFile } from 'node:fs/promises';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { runInNewContext } from 'node:vm';
import type { Plugin } from 'vite';

/** The edits below rewrite wllama's insides, so they hold for this version alone. */
const VERSION = '3.13.0';
const PACKAGE = dirname(createRequire(import.meta.url).resolve('@wllama/wllama/package.json'));
const WORKER_URL = join(import.meta.dirname, '../lib/models/on-device/worker-url.ts');

export interface SplitWllama {
  module: string;
  workers: Record<string, string>;
}

function fail(cause: string): never {
  throw new Error(
    `${cause} Check scripts/ship-wllama.ts against the installed wllama, then update its VERSION.`,
  );
}

/** wllama builds its workers from strings, which a strict CSP refuses. This makes them files. */
export function splitWllama(source: string, version: string): SplitWllama {
  if (version !== VERSION) fail(`wllama is ${version}, not ${VERSION}.`);
  let module = source;
  function replace(pattern: RegExp, replacement: string): string {
    const [match, ...more] = module.matchAll(new RegExp(pattern, 'gm'));
    if (!match || more.length) fail(`wllama does not have exactly one ${pattern}.`);
    module = module.replace(match[0], () => replacement);
    return match[1] ?? '';
  }
  const takeText = (name: string): string =>
    runInNewContext(replace(new RegExp(`^var ${name} = (\`[^\`]*\`|["'].*);$`), `var ${name} = "";`));

  const emscripten = takeText('JSPI_STUB') + takeText('WLLAMA_EMSCRIPTEN_CODE');
  const glue = takeText('LLAMA_CPP_WORKER_CODE');
  // Only wllama's own download cache starts this one, and Sidelong has its own, which can resume.
  takeText('OPFS_UTILS_WORKER_CODE');
  replace(
    /createWorker\(completeCode\)/,
    `new Worker(workerUrl(WLLAMA_FILE("worker.js"), "module"), { type: "module", name: JSON.stringify(runOptions) })`,
  );
  replace(/new Blob\(\[moduleCode\], .*\)/, `workerUrl(WLLAMA_FILE("thread.js"), "classic")`);
  replace(/absoluteUrl\(this\.pathConfig\["default"\]\)/, 'WLLAMA_FILE("wllama.wasm")');
  // A worker that the page's policy blocks would otherwise leave the load waiting for ever.
  replace(
    /this\.worker\.onerror = .*/,
    'this.worker.onerror = (event) => this.abort(event.message ?? "Its worker was blocked", "");',
  );
  replace(/this\.setCompat\("default"\)/, 'this.setCompat(null)');
  replace(/^var WasmCompatFromCDN = \{[^}]*\};/, 'var WasmCompatFromCDN = {};');

  const start = `function wModuleInit() { ${emscripten.replace('var Module', 'var ___Module')}; return Module; }`;
  return {
    module: `import { workerUrl } from ${JSON.stringify(WORKER_URL)};\n${module}`,
    workers: {
      'worker.js': `const RUN_OPTIONS = JSON.parse(self.name);\n${start}\n${glue}`,
      'thread.js': emscripten,
    },
  };
}

/** Puts wllama's wasm and workers in `folder`, and points the build at them. Nothing is inlined or fetched from a CDN. */
export function shipWllama(folder: string): Plugin {
  let workers: SplitWllama['workers'] | undefined;
  return {
    name: 'ship-wllama',
    transform: {
      filter: { id: /\/@wllama\/wllama\/esm\/index\.js$/ },
      handler: async (source) => {
        const split = splitWllama(
          source,
          JSON.parse(await readFile(join(PACKAGE, 'package.json'), 'utf8')).version,
        );
        workers = split.workers;
        return { code: split.module, map: null };
      },
    },
    // Written this late, Vite leaves the URLs alone, while the bundler of an app that uses the package follows them.
    renderChunk: (code, { fileName }, { dir = '' }) => {
      if (!code.includes('WLLAMA_FILE')) return null;
      const path = relative(dirname(join(dir, fileName)), folder).replaceAll(sep, '/');
      return {
        code: code.replace(/WLLAMA_FILE\("([\w.]+)"\)/g, `new URL("${path}/$1", import.meta.url).href`),
        map: null,
      };
    },
    writeBundle: async () => {
      if (!workers) fail('The build does not include wllama’s esm/index.js.');
      await mkdir(folder, { recursive: true });
      await copyFile(join(PACKAGE, 'esm/wasm/wllama.wasm'), join(folder, 'wllama.wasm'));
      await copyFile(join(PACKAGE, 'LICENCE'), join(folder, 'LICENCE'));
      for (const [name, code] of Object.entries(workers)) await writeFile(join(folder, name), code);
    },
  };
}
