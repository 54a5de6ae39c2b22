import { existsSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { type Alias, type InlineConfig, mergeConfig, type Plugin, type Rolldown } from 'vite';
import { manifest } from './extension/manifest.ts';
import { editorSchema } from './lib/features/site-maps/map/editor-schema.ts';
import { linkedParts } from './scripts/linked-parts.ts';
import { shipReadingFiles } from './scripts/ship-reading-files.ts';
import { shipWllama } from './scripts/ship-wllama.ts';
import { trimLucide } from './scripts/trim-lucide.ts';
import { trimMarked } from './scripts/trim-marked.ts';
import { trimMcp } from './scripts/trim-mcp.ts';
import { trimOpenai } from './scripts/trim-openai.ts';

import { workerParts } from './scripts/worker-parts.ts';

const at = (...path: string[]): string => join(import.meta.dirname, ...path);

export const EXTENSION_DIST = at('extension/dist');
export const WIDGET_DIST = at('widget/dist');
export const CLI_DIST = at('cli/dist');
/** `sidelong/server`, and the types of every export. */
export const PACKAGE_DIST = at('dist');

/** The settings that every build shares. */
export function target(outDir: string, config: InlineConfig): InlineConfig {
  const shared: InlineConfig = {
    configFile: false,
    logLevel: 'warn',
    publicDir: false,
    base: './',
    plugins: [trimLucide, trimMarked, trimMcp, trimOpenai()],
    build: {
      outDir,
      // Several builds share each folder.
      emptyOutDir: false,
      target: ['chrome130', 'firefox128', 'safari17.5'],
      reportCompressedSize: false,
      chunkSizeWarningLimit: 4000,
      modulePreload: { polyfill: false },
      // "use client" means nothing without a server, and an import that is lazy in one build is inlined in another.
      rolldownOptions: {
        checks: { moduleLevelDirective: false, ineffectiveDynamicImport: false },
        // Or importing one name from a feature's index would bring all that it lists.
        treeshake: { moduleSideEffects: [{ test: /\/(lib|components)\/features\//, sideEffects: false }] },
      },
    },
  };
  return mergeConfig(shared, config);
}

/** Library mode leaves out Vite's preloader, which needs a document and sends events to the page's window. */
function library(
  outDir: string,
  entry: string | Record<string, string>,
  output: Rolldown.OutputOptions & { format: 'es' | 'iife' | 'cjs' },
): InlineConfig {
  return target(outDir, {
    define: { 'process.env.NODE_ENV': '"production"' },
    build: {
      lib: { entry, name: 'unused', formats: [output.format] },
      rolldownOptions: { output: { minify: true, comments: false, ...output } },
    },
  });
}

/** A classic script with nothing left to import: content scripts cannot load chunks. */
function script(outDir: string, entry: string, fileName: string): InlineConfig {
  return library(outDir, entry, { format: 'iife', entryFileNames: fileName });
}

function writeJson(fileName: string, valueFor: (entryFile: string) => unknown): Plugin {
  return {
    name: 'write-json',
    generateBundle: function (_, bundle): void {
      const entry = Object.values(bundle).find((each) => each.type === 'chunk' && each.isEntry);
      const value = valueFor(entry?.fileName ?? '');
      this.emitFile({ type: 'asset', fileName, source: JSON.stringify(value, null, 2) });
    },
  };
}

const extensionPages = readdirSync(at('extension'))
  .map((folder) => at('extension', folder, 'index.html'))
  .filter(existsSync);

const contentScripts = readdirSync(at('extension'), { recursive: true, encoding: 'utf8' }).filter((file) =>
  file.endsWith('.content.ts'),
);

/** The worker, and the manifest that names it. With the mode `debugger`, it has the code that needs that permission. */
export function worker(outDir: string, mode?: 'debugger'): InlineConfig {
  const config = library(outDir, at('extension/background/index.ts'), {
    format: 'cjs',
    // When an unpacked extension's files are replaced, Chrome keeps running a worker of the same name.
    entryFileNames: 'background-[hash].js',
    chunkFileNames: 'worker/[name]-[hash].js',
    dynamicImportInCjs: false,
    codeSplitting: { groups: [{ name: 'start', test: /extension\/background\/index\.ts$/ }] },
  });
  return mergeConfig(config, {
    mode,
    plugins: [workerParts, writeJson('manifest.json', (entry) => manifest(entry, mode))],
  });
}

const MODULES = {
  format: 'es',
  entryFileNames: '[name].js',
  chunkFileNames: 'chunks/[name]-[hash].js',
} as const;

/** Each stage travels as one file with its imports, not as one for each module that a lazy chunk shares. */
const WIDGET_STAGES: Rolldown.CodeSplittingGroup[] = [
  // The chat and the reader both need these, and `readPage()` must not load the chat.
  { name: 'common', test: /lib\/(base\/(async|failure|id|url)|page\/tree)\.ts$/ },
  { name: 'shell', test: /widget\/(index|shell|element)\.ts$/ },
  { name: 'chat', test: /widget\/app\.tsx$|features\/prompts\/commands\.ts$/ },
  { name: 'reader', test: /reading\/this-page\/document\.ts$/ },
  {
    name: 'agent',
    test: /lib\/(host\/chat-commands|agent\/converse|features\/(reading\/(summarize|added|opening)|(acting|show-me)\/offer))\.ts$/,
  },
  {
    name: 'messages',
    test: /components\/(chat\/Messages|features\/(reading\/AnswerText|feedback\/Rating))\.tsx$/,
  },
  { name: 'client', test: /lib\/models\/(connect\/open-model|adapters\/transport)\.ts$/ },
  { name: 'completions', test: /lib\/models\/adapters\/chat\.ts$/ },
  { name: 'checks', test: /features\/reading\/AnswerFlags\.tsx$/ },
  { name: 'gateway', test: /lib\/models\/connect\/through-gateway\.ts$/ },
];

/** Each file costs an extension's page a trip to the browser process, so what opens a chat is three, not sixty. */
const PAGE_CHUNKS: Rolldown.CodeSplittingOptions = {
  groups: [
    { name: 'session', test: /vite\/preload-helper|extension\/views\/open-session\.ts$/ },
    {
      name: 'chat',
      test: /components\/(ChatPanel\.tsx|strings\/overlay\.ts)$|extension\/views\/(render|open-overlay)\.ts$|picture-in-picture/,
    },
    {
      name: 'dock',
      test: /\/(AllowTab|TeachChips|TeachCards|TaughtStarters|IfSiteHasActions|StartVoice|BridgeBar|RoutinesButton|MeaningOffer|PageToolList|TranslateCard|WriteCard|DraftAdded)\.tsx$/,
    },
  ],
};

/** Where the widget brings its own renderer, that is Preact. `sidelong/react` and the extension use React. */
export const PREACT: Alias[] = [
  { find: /^react(-dom)?$/, replacement: 'preact/compat' },
  { find: 'react-dom/client', replacement: at('widget/preact.ts') },
  { find: /^react\/jsx(-dev)?-runtime$/, replacement: 'preact/compat/jsx-runtime' },
];

/** The engines and data that load on first use, as files of their own. */
const shipped = (dist: string): Plugin[] => [
  shipWllama(join(dist, 'wllama')),
  shipReadingFiles(join(dist, 'reading')),
];

/** The script tag and the package's main entry each get a build. An app's bundler must be able to follow the second. */
function withPreact(entries: Record<string, string>, folder: string): InlineConfig {
  const output = {
    ...MODULES,
    chunkFileNames: `${folder}/[name]-[hash].js`,
    codeSplitting: { groups: WIDGET_STAGES },
  };
  return mergeConfig(library(WIDGET_DIST, entries, output), {
    plugins: shipped(WIDGET_DIST),
    resolve: { alias: PREACT },
  });
}

/** Lets a React Server Component render `<ChatPanel>`. */
const useClient = ({ isEntry }: Rolldown.RenderedChunk): string => (isEntry ? '"use client";' : '');

/** Every build that makes up the product. `scripts/build.ts` runs them. */
export const builds: InlineConfig[] = [
  target(EXTENSION_DIST, {
    root: at('extension'),
    publicDir: at('public'),
    plugins: shipped(EXTENSION_DIST),
    build: { rolldownOptions: { input: extensionPages, output: { codeSplitting: PAGE_CHUNKS } } },
  }),
  worker(EXTENSION_DIST),
  ...contentScripts.map((file) =>
    script(EXTENSION_DIST, at('extension', file), `content/${basename(file, '.content.ts')}.js`),
  ),
  { ...script(WIDGET_DIST, at('widget/loader.ts'), 'sidelong.js'), publicDir: at('widget/demo') },
  mergeConfig(withPreact({ load: at('widget/load.ts') }, 'parts'), { plugins: [linkedParts] }),
  withPreact({ index: at('widget/index.ts'), app: at('widget/app.tsx') }, 'chunks'),
  mergeConfig(library(join(WIDGET_DIST, 'react'), { index: at('widget/react.tsx') }, MODULES), {
    plugins: shipped(WIDGET_DIST),
    build: { rolldownOptions: { external: /^react(-dom)?(\/|$)/, output: { postBanner: useClient } } },
  }),
  library(PACKAGE_DIST, { server: at('cli/gateway/index.ts') }, MODULES),
  target(CLI_DIST, {
    plugins: [writeJson('actions.schema.json', editorSchema)],
    // jsonc-parser's `main` is a UMD file that cannot be bundled.
    ssr: { noExternal: true, resolve: { mainFields: ['module', 'main'] } },
    build: {
      ssr: at('cli/main.ts'),
      target: 'node20',
      rolldownOptions: { output: { entryFileNames: 'sidelong.js' } },
    },
  }),
];
