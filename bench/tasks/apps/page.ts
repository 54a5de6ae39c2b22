import { readFile } from 'node:fs/promises';
import { extname, join } from 'node:path';
import { json } from 'node:stream/consumers';
import { listen } from '../../../tests/servers/listen.ts';
import { packageFile } from '../packages.ts';
import type { Instance } from '../task.ts';

const TYPES = { '.html': 'text/html', '.css': 'text/css', '.js': 'text/javascript', '.png': 'image/png' };

/** `autosave(read)` sends the page's model to the server whenever it has changed. */
const AUTOSAVE = `<script>
async function autosave(read) {
  for (let saved; ; await new Promise((resolve) => setTimeout(resolve, 200))) {
    const body = JSON.stringify(read());
    if (body !== saved) await fetch('/model', { method: 'PUT', body });
    saved = body;
  }
}
</script>`;

export const readPage = (name: string): Promise<string> =>
  readFile(join(import.meta.dirname, '../pages', name), 'utf8');

/** Serves a page that keeps its own model, and the installed packages. A new port gives it empty storage. */
export async function servePage<State>(html: string, path = '/'): Promise<Instance<State>> {
  let model: State | undefined;
  const server = await listen(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://page');
    if (pathname === '/model' && request.method === 'PUT') {
      model = (await json(request)) as State;
      return response.end();
    }
    const send = (type: string, body: string | Buffer): unknown =>
      response.writeHead(200, { 'content-type': `${type}; charset=utf-8` }).end(body);
    if (pathname === path) return send('text/html', html.replace('<head>', `<head>${AUTOSAVE}`));
    const type = TYPES[extname(pathname)];
    const file = type && packageFile(pathname.slice(1));
    return file ? send(type, await readFile(file)) : response.writeHead(404).end();
  });
  return { url: server.origin + path, state: async () => model, close: server.close };
}
