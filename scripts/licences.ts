import { readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Plugin } from 'vite';

const PACKAGE_FOLDER = /^[^\0].*\/node_modules\/(?:@[^/]+\/)?[^/]+/;

/** Code that a package carries inside its own files, and so does not list. */
const CARRIED: Record<string, string> = {
  '@wllama/wllama': 'Includes llama.cpp and ggml, copyright The ggml authors, under the MIT licence.',
  'tesseract-wasm':
    'Includes Tesseract and its English model, under the Apache License 2.0 (https://www.apache.org/licenses/LICENSE-2.0), and Leptonica, copyright Leptonica, under the BSD 2-Clause licence.',
  unpdf:
    'Includes PDF.js, copyright Mozilla Foundation, under the Apache License 2.0: https://www.apache.org/licenses/LICENSE-2.0',
};

async function notice(folder: string): Promise<string> {
  const { name, version, license }: Record<string, string> = JSON.parse(
    await readFile(join(folder, 'package.json'), 'utf8'),
  );
  const files = (await readdir(folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file)).sort();
  const texts = await Promise.all(files.map((file) => readFile(join(folder, file), 'utf8')));
  return [`## ${name} ${version} (${license})`, CARRIED[name ?? ''], ...texts]
    .filter(Boolean)
    .join('\n\n')
    .trim();
}

/** Notes which packages end up in the builds that use `plugin`. Vite's own option covers one build at a time. */
export function collectLicences(): { plugin: Plugin; write(folder: string): Promise<void> } {
  const packages = new Set<string>();
  return {
    plugin: {
      name: 'collect-licences',
      renderChunk: (_, { moduleIds }) => {
        for (const id of moduleIds) {
          const folder = PACKAGE_FOLDER.exec(id.replaceAll('\\', '/'))?.[0];
          if (folder) packages.add(folder);
        }
        return null;
      },
    },
    write: async (folder) => {
      const notices = new Set((await Promise.all([...packages].map(notice))).sort());
      await writeFile(
        join(folder, 'THIRD-PARTY-LICENCES.md'),
        `${['# Third-party licences', ...notices].join('\n\n')}\n`,
      );
    },
  };
}
