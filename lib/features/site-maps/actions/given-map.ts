import { SidelongError, toFailure } from '../../../base/failure.ts';
import { checkMap } from '../map/check.ts';
import { assertSize } from '../map/file-text.ts';
import { checkJson, formatProblem } from '../map/problems.ts';
import type { PlacedMap } from '../map/site-map.ts';
import type { SiteSource, SourceFile } from './site-source.ts';

const FOLDER = 'scopes/public/sites/site/';
const FETCH_TIMEOUT_MS = 15_000;

async function fetchFile(url: URL): Promise<SourceFile> {
  const response = await fetch(url, { signal: AbortSignal.timeout(FETCH_TIMEOUT_MS) });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  assertSize(url.pathname, Number(response.headers.get('content-length')));
  const body = await response.blob();
  assertSize(url.pathname, body.size);
  const text = await body.text();
  // Nearly every file is UTF-8, and needs nothing more loaded.
  if (!/[\0\ufffd]/.test(text)) return { text, size: body.size };
  const { guessText } = await import('../../../base/guess-text.ts');
  return { text: (await guessText(new Uint8Array(await body.arrayBuffer()))).text, size: body.size };
}

/**
 * The map that a site gives to the widget, as a value or a URL. It applies to every page of the site, and the
 * files that it declares are fetched from beside it. `warn` gets each of the map's problems, for its author.
 */
export function givenMap(map: object | string, base: string, warn: (problem: string) => void): SiteSource {
  const address = (): URL => new URL(typeof map === 'string' ? map : '', base);
  const name = typeof map === 'string' ? map : 'map';
  const files = new Map<string, Promise<SourceFile | undefined>>();
  let loading: Promise<PlacedMap[]> | undefined;

  async function load(): Promise<PlacedMap[]> {
    const text = typeof map === 'string' ? (await fetchFile(address())).text : JSON.stringify(map, null, 2);
    const path = `${FOLDER}actions.json`;
    const placed: PlacedMap[] = [];
    const problems = checkJson(name, text, (raw, findings) => {
      const parsed = checkMap(raw, path, () => true, findings);
      if (parsed) placed.push({ path, map: parsed });
    }).map(formatProblem);
    if (!placed.length) throw new Error(problems[0]);
    for (const problem of problems) warn(problem);
    return placed;
  }

  return {
    maps: () => {
      loading ??= load().catch((error) => {
        loading = undefined;
        throw new SidelongError(
          'invalid_map',
          `This site's actions could not be loaded. ${toFailure(error).message}`,
        );
      });
      return loading;
    },
    paths: async () => [],
    file: async (path) => {
      if (!path.startsWith(FOLDER)) return undefined;
      const relative = path.slice(FOLDER.length).split('/').map(encodeURIComponent).join('/');
      if (!files.has(path))
        files.set(
          path,
          fetchFile(new URL(relative, address())).catch(() => undefined),
        );
      return files.get(path);
    },
  };
}
