import type * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { parseJson } from '../../../base/json.ts';
import { httpUrl } from '../../../base/url.ts';
import {
  MANIFEST,
  manifestSchema,
  PARTS_PER_FILE,
  shardFile,
  shardSchema,
  spellingFile,
  spellingSchema,
  textFile,
  textFileSchema,
  VERSION,
  WEIGHTS,
} from './format.ts';
import type { Searchable } from './searchable.ts';

const TIMEOUT_MS = 30_000;
const MAX_KEPT_FILES = 200;

const unavailable = (cause: string): SidelongError =>
  new SidelongError('site_index', `The site’s search is not available. (${cause})`);

async function download(url: URL, cache: RequestCache): Promise<ReadableStream<Uint8Array<ArrayBuffer>>> {
  const response = await fetch(url, { cache, signal: AbortSignal.timeout(TIMEOUT_MS) }).catch(
    () => undefined,
  );
  if (response?.ok && response.body) return response.body;
  throw unavailable(`${url.pathname}: ${response ? `HTTP ${response.status}` : 'no connection'}`);
}

/** Reads the index in a folder of a static host. `page` is the address of the page that asks. */
export async function openIndex(folder: string, page: string): Promise<Searchable> {
  const base = new URL(folder.replace(/(?:\/(?:index\.json)?)?$/, '/'), page);
  const text = await new Response(await download(new URL(MANIFEST, base), 'no-cache')).text();
  const manifest = manifestSchema.safeParse(parseJson(text)).data;
  if (manifest?.version !== VERSION)
    throw unavailable(`${base.pathname} holds no index that this Sidelong can read`);
  const kept = new Map<string, Promise<unknown>>();

  async function unpack(path: string): Promise<unknown> {
    const body = await download(new URL(`${path}?${manifest?.build}`, base), 'default');
    return new Response(body.pipeThrough(new DecompressionStream('gzip'))).json().catch(() => undefined);
  }

  async function read<Schema extends z.ZodMiniType>(path: string, schema: Schema): Promise<z.infer<Schema>> {
    if (kept.size > MAX_KEPT_FILES) kept.clear();
    const loading = kept.get(path) ?? unpack(path);
    kept.set(path, loading);
    const parsed = await schema.safeParseAsync(await loading.catch(() => undefined));
    if (parsed.success) return parsed.data;
    kept.delete(path);
    await loading;
    throw unavailable(`${path} is damaged`);
  }

  // An index on another host, such as a CDN, says nothing of where the site is.
  const { origin } = new URL(page);
  const root = new URL(manifest.root, base.origin === origin ? base : origin);
  return {
    passages: manifest.passages,
    async postings(term): ReturnType<Searchable['postings']> {
      const shard = await read(shardFile(term, manifest.shards), shardSchema);
      const [, count = 0, steps = []] = shard.find(([each]) => each === term) ?? [];
      let last = 0;
      const postings = steps.map((step) => {
        last += step - (last % WEIGHTS);
        return last;
      });
      return { count, postings };
    },
    async part(slot): ReturnType<Searchable['part']> {
      const part = (await read(textFile(slot), textFileSchema))[slot % PARTS_PER_FILE];
      const url = part && httpUrl(new URL(part.url, root).href)?.href;
      return part && url ? { ...part, url } : undefined;
    },
    // There is no file for a letter that starts no term.
    termsLike: (word) => read(spellingFile(word), spellingSchema).catch(() => []),
  };
}
