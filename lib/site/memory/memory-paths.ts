import { parseSitePath } from '../workspace/paths.ts';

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

export function isMemoryPath(path: string): boolean {
  return memoryKind(path) !== undefined;
}
