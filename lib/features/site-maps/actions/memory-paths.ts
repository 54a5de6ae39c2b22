import { ownHosts } from '../../../base/site.ts';
import { isGeneratedPath, parseSitePath } from '../map/paths.ts';
import type { SiteSource } from './site-source.ts';

const KINDS = {
  context: /(?:^|\/)context\/.+\.(?:md|markdown|txt|json)$/i,
  observations: /(?:^|\/)observations\/.+\.jsonl$/i,
  items: /(?:^|\/)items\/.+\.items\.json$/i,
  runs: /(?:^|\/)runs\/.+\.json$/i,
};

/** Which of a site's records a file holds, by its place. */
export function memoryKind(path: string): string | undefined {
  const rest = parseSitePath(path)?.rest ?? '';
  return Object.entries(KINDS).find(([, place]) => place.test(rest))?.[0];
}

/** What may be recalled at `url`: the site's own records, and the context that the user keeps for a parent domain. */
export async function memoryPaths(source: SiteSource, url: string): Promise<string[]> {
  const own = ownHosts(url);
  return (await source.paths(url)).filter((path) =>
    own.includes(parseSitePath(path)?.host ?? '')
      ? memoryKind(path)
      : memoryKind(path) === 'context' && !isGeneratedPath(path),
  );
}
