import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { listen } from './listen.ts';

const WIDGET = join(import.meta.dirname, '../../widget/dist');
const TYPES = { '.js': 'text/javascript', '.wasm': 'application/wasm', '.json': 'application/json' };

type Resource = string | { body: string | Uint8Array; headers?: Record<string, string>; status?: number };

/** A web site on an origin of its own. It serves `pages` by path (HTML by default) and the built widget under /widget/. */
export async function startSite(pages: Record<string, Resource> = {}) {
  const requests: string[] = [];
  const server = await listen(async (request, response) => {
    requests.push(request.url);
    const { pathname } = new URL(request.url, 'http://site');
    const page = pathname.startsWith('/widget/') ? await widgetFile(pathname) : pages[pathname];
    if (page === undefined) return response.writeHead(404).end();
    const { body, headers, status = 200 } = typeof page === 'string' ? { body: page } : page;
    response.writeHead(status, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
  });
  return { ...server, pages, requests, url: (path = '/') => server.origin + path };
}

async function widgetFile(pathname: string) {
  const body = await readFile(join(WIDGET, pathname.slice('/widget/'.length))).catch(() => undefined);
  const type = TYPES[extname(pathname)] ?? 'application/octet-stream';
  return body && { body, headers: { 'content-type': type, 'access-control-allow-origin': '*' } };
}
