import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'vite';

const nameOf = (node) => (node.id ?? node.declarations?.[0].id)?.name;

/** Each top-level name of a declaration file: its text, or where it is imported from. */
function readModule(file: string) {
  const text = readFileSync(file, 'utf8');
  const names = new Map<string, { text?: string; from?: [file: string, name: string] }>();
  const exported: string[] = [];
  for (const statement of parseSync(file, text).program.body) {
    const source = statement.source?.value;
    const target = source?.startsWith('.') && join(dirname(file), source.replace(/\.tsx?$/, '.d.ts'));
    const isExport = statement.type.startsWith('Export');
    if (statement.type === 'ExportAllDeclaration') throw new Error(`${file} must name what it exports.`);
    for (const { local, imported = local, exported: given = local } of statement.specifiers ?? []) {
      if (target) names.set(given.name, { from: [target, imported.name] });
      if (isExport) exported.push(given.name);
    }
    const node = statement.declaration ?? statement;
    if (!nameOf(node)) continue;
    const code = text.slice(node.start, node.end).replace(/^ *\/\*\*.*?\*\/\n/gms, '');
    // Overloads and merged interfaces share a name.
    names.set(nameOf(node), { text: [names.get(nameOf(node))?.text ?? [], code].flat().join('\n') });
    if (isExport) exported.push(nameOf(node));
  }
  return { names, exported };
}

export const exportedTypes = (file: string) => readModule(file).exported.sort();

/** The declarations that the entries export and all that those mention, wherever each one is kept. */
export function reachedDeclarations(entries: string[]): string[] {
  const found = new Map<string, string>();
  function visit(file: string, name: string) {
    const { names } = readModule(file);
    const { text, from } = names.get(name) ?? {};
    if (from) visit(...from);
    if (!text || found.has(`${name} ${file}`)) return;
    found.set(`${name} ${file}`, text);
    for (const word of [...new Set(text.match(/\w+/g)), 'global']) if (names.has(word)) visit(file, word);
    for (const [, path, imported] of text.matchAll(/import\(['"](\.[^'"]+)\.tsx?['"]\)\.(\w+)/g))
      visit(join(dirname(file), `${path}.d.ts`), imported);
  }
  for (const entry of entries) for (const name of exportedTypes(entry)) visit(entry, name);
  return [...found.keys()].sort().map((key) => found.get(key));
}
