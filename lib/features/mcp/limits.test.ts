// Each limit that docs/reference/bridge.md states for MCP servers, at its edge and past it.
import { json } from 'node:stream/consumers';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { listen } from '../../../tests/servers/listen.ts';
import { fakeClock } from '../../../tests/support/clock.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { McpConnection } from './connection.ts';
import { parseHeaders } from './headers.ts';
import { listServers } from './servers.ts';

const toolsOf = (count: number, from = 0) =>
  Array.from({ length: count }, (_, n) => ({ name: `t${from + n}`, inputSchema: { type: 'object' } }));

/** A host, and a server that gives `remote.pages` of tools. With none, it leaves the request open. */
async function start() {
  const remote = { pages: [toolsOf(1)] };
  const server = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params = {} } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    const page = Number(params.cursor ?? 0);
    if (method === 'tools/list' && !remote.pages.length) return;
    const result =
      method === 'initialize'
        ? { ...params, serverInfo: { name: 'many', version: '1' } }
        : { tools: remote.pages[page], nextCursor: remote.pages[page + 1] && String(page + 1) };
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  onTestFinished(server.close);
  const { host, openView } = await startHost({});
  const view = await openView();
  let added = 0;
  async function add(pages, fields = {}) {
    remote.pages = pages;
    await view.request('mcp.addServer', {
      name: `S${++added}`,
      url: server.origin,
      headers: '',
      ...fields,
    });
    return (await listServers(host)).at(-1);
  }
  return { host, view, add, remote, url: server.origin };
}

test.for([
  ['tools', 500, (count) => [toolsOf(count)]],
  ['pages', 50, (count) => Array.from({ length: count }, (_, n) => toolsOf(1, n))],
])('a server may list this many %s: %i', async ([, limit, pagesOf]) => {
  const { host, add } = await start();
  expect((await add(pagesOf(limit))).tools).toHaveLength(limit);
  await expect(add(pagesOf(limit + 1))).rejects.toThrow('more than 500 tools or 50 pages');
  expect(await listServers(host)).toHaveLength(1);
});

test('48 tools may be on, and each has 120 s for a call', async () => {
  const { host, view, add } = await start();
  await add([toolsOf(48)]);
  const { id } = await add([toolsOf(1)]);
  await expect(view.request('mcp.switchTool', { id, name: 't0', enabled: true })).rejects.toThrow(
    'At most 48',
  );
  expect((await host.feature('mcp').tools()).map(({ timeoutMs }) => timeoutMs)).toEqual(
    Array(48).fill(120_000),
  );
});

test('a description is cut after 2,000 characters, and a schema past 20,000 bytes is left open', async () => {
  const { add } = await start();
  const schemaOf = (title: string) => ({ type: 'object', properties: { a: { title } } });
  const tool = (extra: number) => ({
    name: `t${extra}`,
    description: 'x'.repeat(2000 + extra),
    inputSchema: schemaOf('x'.repeat(20_000 + extra - JSON.stringify(schemaOf('')).length)),
  });
  const [at, past] = (await add([[tool(0), tool(1)]])).tools;
  expect([at.description.length, past.description.length]).toEqual([2000, 2000]);
  expect(at.parameters).toEqual(tool(0).inputSchema);
  expect(past.parameters.properties ?? {}).toEqual({});
});

test.for([
  ['name', 60, () => 'x'],
  ['url', 4000, (url) => `${url}/`],
  ['headers', 32_000, () => 'a: b'],
])('a server’s %s may have %i characters', async ([field, limit, startOf]) => {
  const { add, url } = await start();
  const of = (length: number) => add([toolsOf(1)], { [field]: startOf(url).padEnd(length) });
  expect((await of(limit)).tools).toHaveLength(1);
  await expect(of(limit + 1)).rejects.toThrow(`${field}: above the limit of ${limit}`);
});

test('a server has 20 s to list its tools', async () => {
  const { remote, url } = await start();
  const connection = new McpConnection(url, {});
  onTestFinished(() => connection.close());
  await connection.listTools();
  remote.pages = [];
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const failed = vi.fn();
  connection.listTools().catch(failed);
  await vi.advanceTimersByTimeAsync(0);
  await vi.advanceTimersByTimeAsync(19_999);
  expect(failed).not.toHaveBeenCalled();
  await vi.advanceTimersByTimeAsync(1);
  expect(failed.mock.calls).toMatchObject([[{ message: expect.stringContaining('timed out') }]]);
});

test('a server has 20 s to connect', async () => {
  const server = await listen(() => {});
  onTestFinished(server.close);
  const pass = fakeClock();
  const failed = vi.fn();
  new McpConnection(server.origin, {}).listTools().catch(failed);
  await pass(0);
  await pass(19_999);
  expect(failed).not.toHaveBeenCalled();
  await pass(1);
  expect(failed.mock.calls).toMatchObject([[{ message: expect.stringContaining('timed out') }]]);
});

test('any text gives headers that can be sent, or an error that does not quote it', () => {
  const line = fc.oneof(
    fc.string({ unit: 'binary' }),
    fc.tuple(fc.stringMatching(/^[\w-]{1,8}$/), fc.string()).map((pair) => pair.join(': ')),
  );
  fc.assert(
    fc.property(fc.array(line, { maxLength: 3 }), fc.constantFrom('\n', '\r\n'), (lines, end) => {
      let headers: Record<string, string>;
      try {
        headers = parseHeaders(lines.join(end));
      } catch (error) {
        return void expect(error.message).toMatch(
          /^Line \d+ of the headers is not of the form "Name: value" in plain ASCII\.$/,
        );
      }
      for (const [name, value] of Object.entries(headers))
        expect(new Headers([[name, value]]).get(name)).toBe(value);
    }),
    { seed: 12, numRuns: 300 },
  );
});
