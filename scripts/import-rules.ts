import { posix } from 'node:path';

/** Both are paths from the project's root. */
export interface Import {
  from: string;
  to: string;
}

/** A folder imports only from those on earlier lines. */
const LAYERS = [
  ...['base', 'chat', 'store', 'models', 'page', 'tools', 'agent', 'host', 'features'].map((name) => [
    `lib/${name}/`,
  ]),
  ['components/'],
  ['extension/', 'widget/', 'cli/'],
];

function layerFault({ from, to }: Import): string | false {
  const [own, other] = [from, to].map((path) => LAYERS.flat().find((folder) => path.startsWith(folder)));
  const rank = (folder?: string): number => LAYERS.findIndex((layer) => folder && layer.includes(folder));
  const allowed = own === other || (rank(other) < rank(own) && !(own === 'cli/' && other === 'components/'));
  return !allowed && `${own} may not import from ${other ?? to}`;
}

function featureFault({ from, to }: Import): string | false {
  const [own, other] = [from, to].map((path) => /^(?:lib|components)\/features\/([^/]+)\//.exec(path)?.[1]);
  if (!other || other === own || !/^(?:lib|components)\//.test(from)) return false;
  if (!own) return 'the core may not import a feature';
  return !to.endsWith(`/features/${other}/index.ts`) && `use ${other} through its index.ts`;
}

/** The two folders that an import joins: each file's own, and the two that hold them side by side. */
function foldersOf({ from, to }: Import): [string, string][] {
  const [own = [], other = []] = [from, to].map((path) => posix.dirname(path).split('/'));
  const shared = own.findIndex((name, depth) => name !== other[depth]);
  const holder = (path: string[]): string => `${path.slice(0, shared + 1).join('/')}/**`;
  const pairs: [string, string][] = [[own.join('/'), other.join('/')]];
  if (shared >= 0 && shared < other.length) pairs.push([holder(own), holder(other)]);
  return pairs.filter(([a, b]) => a !== b);
}

function cycleFaults(imports: Import[]): string[] {
  const graph = new Map<string, Map<string, Import>>();
  for (const each of imports) {
    for (const [from, to] of foldersOf(each)) graph.set(from, (graph.get(from) ?? new Map()).set(to, each));
  }
  const faults: string[] = [];
  const finished = new Set<string>();
  function visit(folder: string, trail: { folder: string; by: Import }[]): void {
    const start = trail.findIndex((step) => step.folder === folder);
    if (start >= 0) {
      const steps = trail.slice(start).map(({ by }) => `\n  ${by.from} → ${by.to}`);
      faults.push(`Folders import each other:${steps.join('')}`);
    } else if (!finished.has(folder)) {
      for (const [next, by] of graph.get(folder) ?? []) visit(next, [...trail, { folder, by }]);
      finished.add(folder);
    }
  }
  for (const folder of graph.keys()) visit(folder, []);
  return faults;
}

/** What breaks the rules of docs/architecture.md. */
export function importFaults(imports: Import[]): string[] {
  const misplaced = imports.flatMap((each) => {
    const fault = layerFault(each) || featureFault(each);
    return fault ? `${each.from} imports ${each.to}: ${fault}.` : [];
  });
  return [...misplaced, ...cycleFaults(imports)];
}
