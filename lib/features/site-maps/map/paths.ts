import { SidelongError } from '../../../base/failure.ts';
import { hostOfFolder } from './match.ts';

const MAX_PATH_LENGTH = 1024;

/** `private`, `public` or `shared/<name>`. */
export type Scope = string;

/** A workspace path taken apart: `scopes/<scope>/sites/<folder>/<rest>`. */
export interface SitePath {
  scope: Scope;
  /** As spelled on disk. */
  folder: string;
  host: string;
  rest: string;
}

const SCOPE = /^scopes\/(private|public|shared\/[^/]+)\//;

export function isSafePath(path: string): boolean {
  const segments = path.split('/');
  return (
    path.length <= MAX_PATH_LENGTH &&
    !/[\\\p{Cc}]|^[a-z]:/iu.test(path) &&
    segments.every((segment) => !['', '.', '..', '.git'].includes(segment.toLowerCase()))
  );
}

export function assertSafePath(path: string): void {
  if (isSafePath(path)) return;
  const cause =
    path.length > MAX_PATH_LENGTH
      ? `is longer than the limit of ${MAX_PATH_LENGTH} characters`
      : 'is not a path inside the workspace. Use names separated by "/", with no "." or ".."';
  throw new SidelongError('invalid_path', `"${path.slice(0, 200)}" ${cause}.`);
}

export function scopeOf(path: string): Scope | undefined {
  return SCOPE.exec(path)?.[1];
}

/** Lower is narrower, and wins a clash of names. */
export function scopeRank(scope: Scope | undefined): number {
  return scope === 'private' ? 0 : scope === 'public' ? 2 : 1;
}

export function parseSitePath(path: string): SitePath | undefined {
  const scope = scopeOf(path);
  const [sites, folder, ...rest] = path.slice(`scopes/${scope}/`.length).split('/');
  if (!scope || sites !== 'sites' || !folder || !rest.length) return undefined;
  return { scope, folder, host: hostOfFolder(folder), rest: rest.join('/') };
}

export function fileName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** With its trailing slash, or empty at the top. */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf('/') + 1);
}

export function isMapPath(path: string): boolean {
  const segments = parseSitePath(path)?.rest.split('/') ?? [];
  return (
    segments.at(-1) === 'actions.json' && !segments.some((name) => name === 'proof' || name.startsWith('.'))
  );
}

/** Whether a file is a report or an overlay's, which the assistant may write without review. */
export function isGeneratedPath(path: string): boolean {
  const rest = parseSitePath(path)?.rest ?? '';
  return (
    /(?:^|\/)(?:reports|overlays)\//.test(rest) &&
    !/(?:^|\/)(?:schemas\/|(?:actions\.json|SKILL\.md)$)/i.test(rest)
  );
}

/** Only such a file can be a report's template, whose scripts run. */
export function isHtmlPath(path: string): boolean {
  return /\.html?$/i.test(path);
}

/** Where a map's declared file is. Throws if the map may not read it. */
export function declaredPath(mapPath: string, declared: string): string {
  assertSafePath(declared);
  if (!declared.startsWith('scopes/')) return folderOf(mapPath) + declared;
  const sameSite = parseSitePath(declared)?.host === parseSitePath(mapPath)?.host;
  const own = scopeOf(mapPath);
  const other = scopeOf(declared);
  // Otherwise a stranger's map could read what the user keeps about another site, and type it into its own.
  if (sameSite || other === own || (other && scopeRank(other) > scopeRank(own))) return declared;
  throw new SidelongError(
    'invalid_path',
    `A ${own} map cannot read "${declared}", which is not about its site.`,
  );
}

/** The scope that a name such as `public`, `shared:team` or `actions.json.storage.shared.team` stands for. */
export function scopeNamed(name: string): Scope | undefined {
  const [, plain, shared] =
    /^(?:actions\.json\.storage\.)?(?:(private|public)|shared[.:/-]([^/]+))$/.exec(name) ?? [];
  return plain ?? (shared && isSafePath(shared) ? `shared/${shared}` : undefined);
}
