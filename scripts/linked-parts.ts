import { basename } from 'node:path';
import { type ESTree, type Plugin, parseSync, Visitor } from 'vite';

type Edit = [node: { start: number; end: number }, text: string];

const nameOf = (node: ESTree.ModuleExportName): string =>
  JSON.stringify('name' in node ? node.name : node.value);
const linkTo = (path: string): string => `$link(${JSON.stringify(basename(path, '.js'))})`;

function refuse(what: string): never {
  throw new Error(`A part of the widget ${what}, which linked-parts.ts cannot write as a function.`);
}

/** Every `import()` of a part, as a call of `$link`. */
function lazyImports(program: ESTree.Program): Edit[] {
  const edits: Edit[] = [];
  new Visitor({
    ImportExpression: (node) => {
      const path = node.source.type === 'Literal' ? String(node.source.value) : '';
      if (path.startsWith('./')) edits.push([node, linkTo(path)]);
    },
  }).visit(program);
  return edits;
}

/** The module's variables that its functions assign to. */
function assignedLater(program: ESTree.Program, code: string): Set<string> {
  const found = new Set<string>();
  const functions: { own: Set<string>; assigned: Set<string> }[] = [];
  const declare = ({ start, end }: Edit[0]): void => {
    for (const name of code.slice(start, end).match(/[\w$]+/g) ?? []) functions.at(-1)?.own.add(name);
  };
  const assign = (target: ESTree.Node): void => {
    if (target.type === 'Identifier') functions.at(-1)?.assigned.add(target.name);
  };
  const enter = ({ params }: { params: Edit[0][] }): void => {
    functions.push({ own: new Set(), assigned: new Set() });
    params.forEach(declare);
  };
  const leave = (): void => {
    const { own, assigned = [] } = functions.pop() ?? {};
    for (const name of assigned) if (!own?.has(name)) (functions.at(-1)?.assigned ?? found).add(name);
  };
  new Visitor({
    FunctionDeclaration: enter,
    FunctionExpression: enter,
    ArrowFunctionExpression: enter,
    'FunctionDeclaration:exit': leave,
    'FunctionExpression:exit': leave,
    'ArrowFunctionExpression:exit': leave,
    VariableDeclarator: ({ id }) => declare(id),
    AssignmentExpression: ({ left }) => assign(left),
    UpdateExpression: ({ argument }) => assign(argument),
  }).visit(program);
  return found;
}

function applied(code: string, edits: Edit[]): string {
  const sorted = edits.toSorted(([a], [b]) => a.start - b.start);
  const pieces = sorted.map(
    ([{ start }, text], index) => code.slice(sorted[index - 1]?.[0].end ?? 0, start) + text,
  );
  return pieces.join('') + code.slice(sorted.at(-1)?.[0].end ?? 0);
}

/** A module as an async function that gets its imports from `$link`, and returns its exports. */
export function asFunction(code: string): string {
  const { program } = parseSync('part.js', code, { sourceType: 'module' });
  const edits = lazyImports(program);
  const assigned = assignedLater(program, code);
  const patterns: string[] = [];
  const parts: string[] = [];
  const exported: string[] = [];
  for (const node of program.body) {
    if (node.type === 'ImportDeclaration') {
      const names = node.specifiers.map((each) =>
        each.type === 'ImportSpecifier'
          ? `${nameOf(each.imported)}: ${each.local.name}`
          : refuse('has a default or namespace import'),
      );
      patterns.push(names.length ? `{ ${names} }` : '');
      parts.push(linkTo(node.source.value));
    } else if (node.type === 'ExportNamedDeclaration' && !node.declaration && !node.source) {
      for (const { local, exported: name } of node.specifiers) {
        const variable: string = JSON.parse(nameOf(local));
        // An importer gets a copy, and would miss the new value.
        if (assigned.has(variable)) refuse(`exports "${variable}" and assigns to it later`);
        exported.push(`${nameOf(name)}: ${variable}`);
      }
    } else if (node.type.startsWith('Export')) refuse('exports a declaration');
    else continue;
    edits.push([node, '']);
  }
  const imports = parts.length ? `const [${patterns}] = await Promise.all([${parts}]);` : '';
  return `export default async ($link) => {${imports}\n${applied(code, edits)}\nreturn { ${exported} };};`;
}

/**
 * Before Chrome 156, and in Safari, a page can never again load a module that once failed to, nor any that
 * imports it. So the script tag's parts import nothing, and its entry, `widget/load.ts`, links them.
 */
export const linkedParts: Plugin = {
  name: 'linked-parts',
  renderChunk: (code, { isEntry, dynamicImports }) => {
    if (!isEntry) return { code: asFunction(code), map: null };
    const edits = lazyImports(parseSync('entry.js', code, { sourceType: 'module' }).program);
    // A part's hash covers all that it leads to.
    const build = JSON.stringify(dynamicImports.map((path) => path.slice(-11, -3)).join(''));
    return { code: applied(code, edits).replace('SIDELONG_BUILD', build), map: null };
  },
  generateBundle: (_, bundle) => {
    const needs = (file: string): string[] => (bundle[file]?.type === 'chunk' ? bundle[file].imports : []);
    const follow = (file: string, trail: string[]): void => {
      if (trail.includes(file)) refuse(`imports itself by way of ${trail.join(', ')}`);
      for (const next of needs(file)) follow(next, [...trail, file]);
    };
    for (const file of Object.keys(bundle)) follow(file, []);
  },
};
