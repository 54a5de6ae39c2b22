import { copyFile, mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { dirname, join, relative, sep } from 'node:path';
import { zipSync } from 'fflate';
import type { Plugin } from 'vite';

const from = (path: string): string => join(import.meta.dirname, '../node_modules', path);

const COPIED = {
  'ocr.wasm': 'tesseract-wasm/dist/tesseract-core.wasm',
  // Not `.gz`, which some servers unpack and others do not.
  'ocr-english.bin': '@tesseract.js-data/eng/4.0.0_best_int/eng.traineddata.gz',
  'character-maps.LICENSE': 'pdfjs-dist/cmaps/LICENSE',
};

/** In one file, since the bundler of an app that uses the package can follow an address, but not a folder. */
async function characterMaps(): Promise<Uint8Array> {
  const folder = from('pdfjs-dist/cmaps');
  const names = (await readdir(folder)).filter((name) => name.endsWith('.bcmap'));
  const files = await Promise.all(names.map(async (name) => [name, await readFile(join(folder, name))]));
  return zipSync(Object.fromEntries(files), { level: 0, mtime: '2000-01-01' });
}

/** Puts what OCR and PDFs load on first use in `folder`, and points the build at it. */
export function shipReadingFiles(folder: string): Plugin {
  return {
    name: 'ship-reading-files',
    enforce: 'pre',
    // Vite would copy or inline the files that the library falls back on, and it is always given its files.
    transform: {
      filter: { id: /\/tesseract-wasm\/dist\/lib\.js$/ },
      handler: (code) => ({ code: code.replaceAll('import.meta.url', '""'), map: null }),
    },
    renderChunk: (code, { fileName }, { dir = '' }) => {
      if (!code.includes('SHIPPED_FILE')) return null;
      const path = relative(dirname(join(dir, fileName)), folder).replaceAll(sep, '/');
      return {
        code: code.replace(/SHIPPED_FILE\("([\w.-]+)"\)/g, `new URL("${path}/$1", import.meta.url).href`),
        map: null,
      };
    },
    writeBundle: async () => {
      await mkdir(folder, { recursive: true });
      for (const [name, path] of Object.entries(COPIED)) await copyFile(from(path), join(folder, name));
      // It builds an address that it never uses, which throws in the blob: worker of a widget from another origin.
      const worker = await readFile(from('tesseract-wasm/dist/tesseract-worker.js'), 'utf8');
      await writeFile(join(folder, 'ocr-worker.js'), worker.replaceAll('location.href', '"file:///"'));
      await writeFile(join(folder, 'character-maps.zip'), await characterMaps());
    },
  };
}
