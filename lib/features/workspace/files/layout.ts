import { dig, textOf } from '../../../base/json.ts';
import { decodeText } from '../../../base/text-file.ts';
import { httpUrl } from '../../../base/url.ts';
import { checkJson, type Problem, type Scope, scopeNamed } from '../../site-maps/index.ts';
import type { Folder } from './folder.ts';
import { parseManifest } from './manifest.ts';
import { readJson } from './text.ts';

/**
 * How the paths in a folder relate to those in the workspace, where every scope is at `scopes/<scope>/`: pairs
 * of folders, each empty or ending in a slash. An empty layout keeps every path as it is.
 */
export type Layout = { disk: string; workspace: string }[];

const IN_SCOPES = /^((?:(?!sites\/)[^/]+\/)*?scopes\/)(?:private|public|shared\/[^/]+)\//;
const SCOPE_FOLDER = /^(shared\/[^/]+|[^/]+)\/(?:sites\/|scope\.json$)/;
const SITE_CONTENT = /(?:^|\/)(?:actions\.json$|(?:context|observations|items|runs|overlays|reports)\/)/;
const HOST_NAME = /^(?:localhost|[\p{L}\d-]+(?:\.[\p{L}\d-]+)+)$/iu;

function translate(
  layout: Layout,
  path: string,
  from: 'disk' | 'workspace',
  to: 'disk' | 'workspace',
): string {
  let best: Layout[number] | undefined;
  for (const pair of layout)
    if (path.startsWith(pair[from]) && pair[from].length > (best?.[from].length ?? -1)) best = pair;
  return best ? best[to] + path.slice(best[from].length) : path;
}

export function toWorkspacePath(layout: Layout, diskPath: string): string {
  return translate(layout, diskPath, 'disk', 'workspace');
}

/** Undefined where the folder has no place for it, as a public scope's has none for a private file. */
export function toDiskPath(layout: Layout, path: string): string | undefined {
  const diskPath = translate(layout, path, 'workspace', 'disk');
  return toWorkspacePath(layout, diskPath) === path && !(diskPath === path && isPart(layout))
    ? diskPath
    : undefined;
}

function isPart(layout: Layout): boolean {
  return layout.some(({ disk }) => disk === '');
}

/** Works out what the user chose: a checkout, its `scopes`, one scope, or one site. Undefined if none of these. */
export async function detectLayout(folder: Folder): Promise<{ layout?: Layout; problems: Problem[] }> {
  const read = async (path: string): Promise<Uint8Array | undefined> =>
    folder.files.find((file) => file.path === path)?.read();
  const paths = folder.files.map(({ path }) => path);
  const pairs = new Map<string, string>();
  const mount = (disk: string, workspace: string): void => {
    if (!pairs.has(disk)) pairs.set(disk, workspace);
  };

  const manifest = await read('storage.json');
  const problems = !manifest
    ? []
    : checkJson('storage.json', decodeText(manifest), (raw, findings) => {
        for (const { folder, scope } of parseManifest(raw, findings)) {
          const holdsScopes = scope.startsWith('shared/') && holdsNamedScopes(folder, paths);
          mount(folder && `${folder}/`, holdsScopes ? 'scopes/shared/' : `scopes/${scope}/`);
        }
      });

  const mounted = [...pairs.keys()].filter(Boolean);
  for (const path of paths.filter((one) => !mounted.some((disk) => one.startsWith(disk)))) {
    const scopes = IN_SCOPES.exec(path)?.[1];
    const top = SCOPE_FOLDER.exec(path)?.[1];
    const scope = top && scopeNamed(top);
    if (scopes) mount(scopes, 'scopes/');
    else if (scope) mount(`${top}/`, `scopes/${scope}/`);
  }

  const declared = scopeNamed(textOf(dig(readJson(await read('scope.json')), 'scope')) ?? '');
  const scope: Scope | undefined = declared ?? scopeNamed(folder.name);
  const hasSites = paths.some((path) => path.startsWith('sites/'));
  const whole = manifest !== undefined || pairs.size > 0;
  if (whole && hasSites && !pairs.has('')) mount('sites/', `scopes/${scope ?? 'private'}/sites/`);
  else if (!whole && (hasSites || scope)) mount('', `scopes/${scope ?? 'private'}/`);
  else if (!whole && paths.some((path) => SITE_CONTENT.test(path))) {
    const site = folder.name === 'sites' ? '' : siteFolder(folder.name, readJson(await read('actions.json')));
    if (site !== undefined) mount('', `scopes/private/sites/${site}`);
  }
  // A folder that is itself `scopes` gets a new scope beside the others.
  if (folder.name === 'scopes' && !manifest) mount('', 'scopes/');
  const layout = Array.from(pairs, ([disk, workspace]) => ({ disk, workspace }));
  return { layout: whole || layout.length ? layout : undefined, problems };
}

/** Below `sites/`: from the folder's name, or for a folder inside a site's, from what its map says. */
function siteFolder(name: string, map: unknown): string | undefined {
  if (HOST_NAME.test(name) && !name.startsWith('actions.json')) return `${name}/`;
  const surface = dig(map, 'surface');
  const site = textOf(dig(surface, 'origin') ?? dig(surface, 'site') ?? surface) ?? '';
  const host = HOST_NAME.test(site) ? site : httpUrl(site)?.hostname.replace(/^www\./, '');
  return host && `${host}/${name}/`;
}

/** Whether a shared mount is the folder that holds the shared scopes, and not one of them. */
function holdsNamedScopes(folder: string, paths: string[]): boolean {
  const inside = paths
    .filter((path) => path.startsWith(`${folder}/`))
    .map((path) => path.slice(folder.length + 1));
  if (inside.some((path) => path.startsWith('sites/'))) return false;
  return folder === 'scopes/shared' || inside.some((path) => /^[^/]+\/sites\//.test(path));
}
