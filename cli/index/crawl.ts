import { gunzipSync } from 'node:zlib';
import { getElementsByTagName, textContent } from 'domutils';
import { parseDocument } from 'htmlparser2';
import PQueue from 'p-queue';
import robotsParser from 'robots-parser';
import { SidelongError, toFailure } from '../../lib/base/failure.ts';
import { MAX_FILE_BYTES, readerFor } from './formats.ts';
import { AGENT, forbids, type Harvest } from './read.ts';

const AT_ONCE = 4;
const TIMEOUT_MS = 60_000;
const MAX_ADDRESSES = 100_000;
/** Calendars and filters make addresses without end. */
const MAX_QUERIES_PER_PATH = 200;
const MAX_ADDRESS_CHARS = 1000;
const MAX_SITEMAPS = 1000;
const NO_PAGE =
  /\.(?:png|jpe?g|gif|webp|avif|svg|ico|css|m?js|json|zip|t?gz|xz|mp[34]|webm|woff2?|exe|dmg)$/i;
const TRACKING = /^(?:utm_\w+|gclid|fbclid)$/;

/** It follows no redirect by itself, since one may lead to another origin. */
function request(url: URL): Promise<Response> {
  return fetch(url, {
    redirect: 'manual',
    headers: { 'user-agent': AGENT },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  });
}

async function bytesOf(response: Response): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_FILE_BYTES) throw new Error('It is over 100 MB.');
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

function causeOf(error: unknown): string {
  return toFailure(error instanceof Error && error.cause instanceof Error ? error.cause : error).message;
}

/** A site that cannot say what it forbids is not crawled. */
async function rulesOf(start: URL): Promise<ReturnType<typeof robotsParser>> {
  const url = new URL('/robots.txt', start);
  const response = await fetch(url, {
    headers: { 'user-agent': AGENT },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: unknown) => {
    throw new SidelongError('unreachable', `${start.origin} could not be reached: ${causeOf(error)}`);
  });
  if (response.status >= 500)
    throw new SidelongError('unreachable', `${url} answered HTTP ${response.status}.`);
  return robotsParser(url.href, response.ok ? await response.text() : '');
}

/** The addresses in a site's sitemaps. These often name the public origin, also on a test server. */
async function listedIn(sitemaps: string[], start: URL): Promise<URL[]> {
  const here = (address: string): URL[] =>
    URL.canParse(address, start.href)
      ? [new URL(start.origin + new URL(address, start).href.replace(/^\w+:\/\/[^/]*|^[^/].*/, ''))]
      : [];
  const queue = new Set(sitemaps.flatMap(here).map(String));
  const pages: URL[] = [];
  for (const address of queue) {
    const response = await request(new URL(address));
    const bytes = await bytesOf(response);
    if (!response.ok) continue;
    const text = bytes[0] === 0x1f ? gunzipSync(bytes, { maxOutputLength: MAX_FILE_BYTES }) : bytes;
    const xml = parseDocument(text.toString(), { xmlMode: true });
    const isIndex = getElementsByTagName('sitemapindex', xml).length > 0;
    for (const url of getElementsByTagName('loc', xml).flatMap((loc) => here(textContent(loc).trim()))) {
      if (!isIndex) pages.push(url);
      else if (queue.size < MAX_SITEMAPS) queue.add(url.href);
    }
  }
  return pages;
}

/** Reads the pages in and below the folder of `start`, by the sitemap and by links. */
export async function crawl(start: URL, harvest: Harvest): Promise<void> {
  const rules = await rulesOf(start);
  const delay = 1000 * (rules.getCrawlDelay(AGENT) ?? 0);
  const queue = new PQueue(
    delay ? { concurrency: 1, interval: delay, intervalCap: 1 } : { concurrency: AT_ONCE },
  );
  const scope = new URL(/\.\w+$|\/$/.test(start.pathname) ? '.' : `${start.pathname}/`, start).href;
  // The slash keeps /docs2 out of /docs, and lets /docs itself in.
  const isInScope = ({ href }: URL): boolean => `${href.replace(/[?#].*/, '')}/`.startsWith(scope);
  const seen = new Set<string>();
  const queries = new Map<string, number>();

  function follow(address: string, base: URL): void {
    if (!URL.canParse(address, base.href)) return;
    const url = new URL(address, base);
    url.hash = '';
    for (const name of [...url.searchParams.keys()]) if (TRACKING.test(name)) url.searchParams.delete(name);
    if (!isInScope(url) || seen.has(url.href) || NO_PAGE.test(url.pathname)) return;
    const count = (queries.get(url.pathname) ?? 0) + 1;
    if (rules.isDisallowed(url.href, AGENT) || url.href.length > MAX_ADDRESS_CHARS) return;
    if (count === MAX_QUERIES_PER_PATH + 1)
      harvest.fail(url.pathname.slice(1), `Only ${MAX_QUERIES_PER_PATH} of its queries were read.`, true);
    if (seen.size === MAX_ADDRESSES)
      harvest.fail(url.pathname.slice(1), `The crawl stopped at ${MAX_ADDRESSES} addresses.`, true);
    queries.set(url.pathname, count);
    if (count > MAX_QUERIES_PER_PATH || seen.add(url.href).size > MAX_ADDRESSES) return;
    const path = (url.pathname + url.search).slice(1);
    void queue.add(() => visit(url, path).catch((error: unknown) => harvest.fail(path, causeOf(error))));
  }

  async function visit(url: URL, path: string): Promise<void> {
    const response = await request(url);
    const type = response.headers.get('content-type') ?? '';
    const read = response.ok && readerFor(url.pathname, type);
    if (!read) {
      await response.body?.cancel();
      const next = response.headers.get('location');
      if (next && url.href === start.href && !isInScope(new URL(next, url)))
        harvest.fail(path, `It leads to ${new URL(next, url)}. Start there.`);
      if (next) follow(next, url);
      else if (!response.ok)
        harvest.fail(path, `HTTP ${response.status}`, response.status < 500 && response.status !== 429);
      return;
    }
    const page = await read(await bytesOf(response), /charset="?([\w-]+)/i.exec(type)?.[1]);
    const robots = `${page.robots},${response.headers.get('x-robots-tag')}`;
    const base = new URL(page.base && URL.canParse(page.base, url.href) ? page.base : '', url);
    if (page.canonical) follow(page.canonical, base);
    if (!forbids(robots, 'nofollow')) for (const link of page.links ?? []) follow(link, base);
    harvest.add({ ...page, robots, path });
  }

  follow(start.href, start);
  const sitemaps = [...rules.getSitemaps(), '/sitemap.xml', new URL('sitemap.xml', scope).href];
  await listedIn(sitemaps, start).then(
    (urls) => {
      for (const url of urls) follow(url.href, start);
    },
    (error: unknown) => harvest.fail('sitemap.xml', causeOf(error), true),
  );
  await queue.onIdle();
}
