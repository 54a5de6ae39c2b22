import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundle } from './bundle.ts';

const MODULES = join(import.meta.dirname, '../../node_modules');
const MONACO = join(MODULES, 'monaco-editor/min');

const file = (body: string | Uint8Array, type = 'text/javascript') => ({
  body,
  headers: { 'content-type': `${type}; charset=utf-8` },
});

let apps: Promise<string> | undefined;

/** The scripts of the pages below, by path. */
export async function virtualScripts() {
  apps ??= bundle(join(import.meta.dirname, '../apps/virtual.tsx'), 'apps');
  const monaco = readdirSync(MONACO, { recursive: true, encoding: 'utf8' })
    .filter((name) => /\.(?:js|css)$/.test(name) && !/assets.(?:ts|css|html|json)\.worker/.test(name))
    .map((name) => [
      `/${name}`,
      file(readFileSync(join(MONACO, name)), name.endsWith('css') ? 'text/css' : undefined),
    ]);
  return {
    ...Object.fromEntries(monaco),
    '/apps.js': file(await apps),
    '/ag-grid.js': file(readFileSync(join(MODULES, 'ag-grid-community/dist/ag-grid-community.min.js'))),
  };
}

const page = (script: string, start: string): string =>
  `<!doctype html><meta charset="utf-8"><title>Ledger</title><h1>Ledger</h1><div id="root" style="height:400px;width:700px"></div>
  <script src="${script}"></script><script>${start}</script>`;

/** `app` is an export of `tests/apps/virtual.tsx`. */
export const appPage = (app: string, content: number | string): string =>
  page('/apps.js', `apps.${app}(${JSON.stringify(content)})`);

export const monacoPage = (value: string): string =>
  page(
    '/vs/loader.js',
    `require.config({ paths: { vs: '/vs' } });
    require(['vs/editor/editor.main'], () => {
      window.editor = monaco.editor.create(root, { value: ${JSON.stringify(value)}, minimap: { enabled: false } });
    });`,
  );

/** Cells say `r<row>c<column>`. The first column is pinned. */
export const agGridPage = (rows: number, columns: number, options = {}): string =>
  page(
    '/ag-grid.js',
    `const fields = Array.from({ length: ${columns} }, (_, n) => 'c' + n);
    window.grid = agGrid.createGrid(root, {
      columnDefs: fields.map((field, n) => ({ field, width: 150, pinned: !n })),
      rowData: Array.from({ length: ${rows} }, (_, n) => Object.fromEntries(fields.map((it) => [it, 'r' + n + it]))),
      ...${JSON.stringify(options)},
    });`,
  );
