import type * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { parseJson } from '../../../base/json.ts';
import { MANIFEST, type Manifest, manifestSchema, VERSION } from './format.ts';

const TIMEOUT_MS = 30_000;
const MAX_KEPT_FILES = 200;

export interface IndexFiles {
  manifest: Manifest;
  /** The address that pages' paths are relative to. */
  root: URL;
  read<Schema extends z.ZodMiniType>(path: string, schema: Schema): Promise<z.infer<Schema>>;
}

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
export async function openIndex(folder: string, page: string): Promise<IndexFiles> {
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
  return { manifest, root: new URL(manifest.root, base.origin === origin ? base : origin), read };
}
