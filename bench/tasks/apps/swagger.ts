import { readFile } from 'node:fs/promises';
import { text } from 'node:stream/consumers';
import { listen } from '../../../tests/servers/listen.ts';
import { packageFile } from '../packages.ts';
import { type Instance, tasksOf } from '../task.ts';
import { readPage } from './page.ts';

type Bookings = Record<string, { room: string; team: string; seats: number }>;

const KEY = 'desk-2291';

/** Swagger UI in front of a small API, whose data is the state. */
async function start(): Promise<Instance<Bookings>> {
  const bookings: Bookings = {
    41: { room: 'Atlas', team: 'Sales', seats: 8 },
    57: { room: 'Birch', team: 'Legal', seats: 4 },
    63: { room: 'Cedar', team: 'Design', seats: 6 },
  };

  function answer(
    method: string,
    { pathname, searchParams }: URL,
    body: string,
    key: unknown,
  ): [number, unknown] {
    const [, , , id, action] = pathname.split('/');
    if (!id && method === 'GET') return [200, bookings];
    if (!id) {
      const { room, team, seats } = JSON.parse(body);
      const next = Math.max(...Object.keys(bookings).map(Number)) + 1;
      bookings[next] = { room, team, seats };
      return [201, { id: next }];
    }
    if (!Object.hasOwn(bookings, id)) return [404, { error: 'There is no such booking.' }];
    if (method === 'DELETE') return [200, { cancelled: delete bookings[id] }];
    if (action === 'seats' && key !== KEY) return [401, { error: 'This needs the API key.' }];
    if (action === 'seats') bookings[id].seats = Number(searchParams.get('seats'));
    if (action === 'move') bookings[id].room = searchParams.get('room');
    return [200, bookings[id]];
  }

  const server = await listen(async (request, response) => {
    const url = new URL(request.url, 'http://api');
    const send = (status: number, type: string, body: string | Buffer): unknown =>
      response.writeHead(status, { 'content-type': `${type}; charset=utf-8` }).end(body);
    try {
      if (url.pathname === '/') return send(200, 'text/html', await readPage('swagger.html'));
      if (url.pathname === '/openapi.yaml') return send(200, 'text/yaml', await readPage('openapi.yaml'));
      if (!url.pathname.startsWith('/api/bookings')) {
        const file = await readFile(packageFile(`swagger-ui-dist${url.pathname}`));
        return send(200, url.pathname.endsWith('.css') ? 'text/css' : 'text/javascript', file);
      }
      const [status, body] = answer(request.method, url, await text(request), request.headers['x-key']);
      send(status, 'application/json', JSON.stringify(body));
    } catch {
      send(400, 'text/plain', 'Bad request');
    }
  });
  return { url: server.origin, state: async () => bookings, close: server.close };
}

export const swaggerTasks = tasksOf('swagger', start, [
  {
    id: 'move',
    prompt: 'Move booking 41 to the Cedar room.',
    change: (bookings) => Object.assign(bookings[41], { room: 'Cedar' }),
  },
  {
    id: 'create',
    prompt: 'Book the Birch room for the Finance team, with 5 seats.',
    change: (bookings) => Object.assign(bookings, { 64: { room: 'Birch', team: 'Finance', seats: 5 } }),
  },
  {
    id: 'authorize',
    prompt: `Authorize with the key ${KEY} and set the seats of booking 63 to 10.`,
    change: (bookings) => Object.assign(bookings[63], { seats: 10 }),
  },
  {
    id: 'cancel',
    late: true,
    prompt: "Look up the Legal team's booking and cancel it.",
    change: (bookings) => delete bookings[57],
  },
]);
