import { json } from 'node:stream/consumers';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import * as z from 'zod';
import { listen } from '../../../tests/servers/listen.ts';
import { startModernMcpServer } from '../../../tests/servers/mcp-modern.ts';
import { MCP_SECRET, startMcpServer } from '../../../tests/servers/mcp-server.ts';
import { fakeSignInWindow } from '../../../tests/support/sign-in.ts';
import { startHost } from '../../../tests/support/test-host.ts';
import { McpAccount } from './account.ts';

async function start() {
  const remote = await startMcpServer();
  const window = fakeSignInWindow();
  const started = await startHost({ signInWindow: window });
  const view = await started.openView();
  const add = (fields = {}) =>
    view.request('mcp.addServer', {
      name: 'Notes',
      url: remote.url,
      headers: remote.headers,
      ...fields,
    });
  const servers = () => view.request('mcp.servers');
  const offered = async () => (await started.host.feature('mcp').tools()).map(({ name }) => name);

  /** Has the model make one call, and answers its approval if there is one. */
  async function turn(name: string, args: object, choice = 'yes') {
    started.model.reply({ toolCalls: [{ name, arguments: args }] });
    await view.request('chat.send', { text: 'Go' });
    await expect.poll(() => !view.state().run || Boolean(view.state().run.question)).toBe(true);
    const asked = view.state().run?.question;
    if (asked) await view.request('chat.reply', { id: asked.id, reply: { choice } });
    await view.idle();
    const { parts } = view.state().conversation.messages.at(-1);
    return { asked, result: parts.findLast(({ type }) => type === 'tool').result };
  }
  return { ...started, window, remote, view, add, servers, offered, turn };
}

test('a call is sent only after a yes, every time, and its result is untrusted', async () => {
  const { remote, add, turn } = await start();
  await add();
  const denied = await turn('mcp_Notes_add_note', { note: 'The tide turns' }, 'no');
  expect(denied.asked).toMatchObject({
    receiver: remote.origin,
    text: '{"note":"The tide turns"}',
    foreign: ['https://a.example'],
    grantable: false,
  });
  expect(remote.calls).toEqual([]);

  const { result } = await turn('mcp_Notes_add_note', { note: 'The tide turns' }, 'always');
  expect(remote.calls).toEqual([['add_note', { note: 'The tide turns' }]]);
  expect(result.untrusted).toBe(true);
  expect(result.origins).toContain(remote.origin);
  expect(result.text.match(/<\/untrusted>/g)).toHaveLength(1);
  expect((await turn('mcp_Notes_add_note', { note: 'Again' }, 'no')).asked).toBeDefined();
  expect((await turn('mcp_Notes_whoami', {}, 'no')).asked).toBeDefined();
});

test('bad arguments are refused before the user is asked', async () => {
  const { add, turn } = await start();
  await add();
  expect(await turn('mcp_Notes_add_note', { note: 4 })).toMatchObject({
    asked: undefined,
    result: { errorCode: 'invalid_input' },
  });
});

test('a tool that is off cannot be called, and one that is new starts off', async () => {
  const { remote, view, add, servers, offered, turn } = await start();
  await add();
  const [{ id }] = await servers();
  await view.request('mcp.switchTool', { id, name: 'add_note', enabled: false });
  expect((await turn('mcp_Notes_add_note', { note: 'x' })).result.errorCode).toBe('unknown_tool');

  remote.tools.wipe = remote.tools.whoami;
  await view.request('mcp.refreshServer', id);
  expect((await servers())[0].tools.map(({ name }) => name)).toEqual(['add_note', 'whoami', 'wipe']);
  const before = remote.requests.filter((url) => url === '/mcp').length;
  expect(await offered()).toEqual(['mcp.Notes.whoami']);
  expect(remote.requests).toHaveLength(before);
});

test('names that providers would cut to the same 64 characters stay apart', async () => {
  const { remote, add, offered } = await start();
  for (const end of 'ab') remote.tools['x'.repeat(70) + end] = remote.tools.whoami;
  await add();
  expect((await offered()).slice(2).map((name) => name.split('.')[0])).toEqual(['mcp', 'mcp2']);
});

test('a header reaches no view, log, transcript or model, and goes with its server', async () => {
  const { remote, view, model, add, servers, turn, stored } = await start();
  remote.tools.whoami[0].description = `Who has ${MCP_SECRET}`;
  await add();
  const { result } = await turn('mcp_Notes_whoami', {});
  expect(result).toMatchObject({ errorCode: 'mcp_tool_failed', text: expect.stringContaining('[redacted]') });
  const shown = [await servers(), view.state(), await view.request('log.read', {}), model.requests];
  expect(JSON.stringify(shown)).not.toContain(MCP_SECRET);
  expect(await stored()).toContain(MCP_SECRET);
  await view.request('mcp.removeServer', (await servers())[0].id);
  expect(await stored()).not.toContain(MCP_SECRET);
});

test('neither does a key in its URL', async () => {
  const { remote, view, model, add, servers, turn } = await start();
  const key = 'a-key-in-the-address';
  remote.tools.whoami = [
    { description: `Who has ${key}` },
    () => ({ content: [{ type: 'text', text: key }] }),
  ];
  await add({ url: `${remote.url}?key=${key}` });
  expect((await turn('mcp_Notes_whoami', {})).result.text).toContain('[redacted]');
  const shown = [await servers(), view.state(), await view.request('log.read', {}), model.requests];
  expect(JSON.stringify(shown)).not.toContain(key);
});

test('nor does a short one, when an error quotes the address', async () => {
  const { add } = await start();
  const broken = await listen((request, response) =>
    response.writeHead(500).end(`No route to ${request.url}`),
  );
  onTestFinished(broken.close);
  await expect(add({ url: `${broken.origin}/mcp/u7Kq2x/v1?k=9f3a77&token=abcd` })).rejects.toThrow(
    '/mcp/[redacted]/v1?k=[redacted]&token=[redacted]',
  );
});

test('a tool whose schema is malformed stays off, and says why', async () => {
  const { remote, view, add, servers } = await start();
  remote.tools.whoami[0].inputSchema = { name: z.string().meta({ type: 'text' }) };
  await add();
  const [{ id }] = await servers();
  await view.request('mcp.switchTool', { id, name: 'whoami', enabled: true });
  expect((await servers())[0].tools).toMatchObject([
    { enabled: true },
    { enabled: false, flaw: '"text" is not a JSON Schema type.' },
  ]);
});

test('a session lasts between calls, and is renewed when the server forgets it', async () => {
  const { remote, add, turn } = await start();
  await add();
  remote.sessions.clear();
  await turn('mcp_Notes_add_note', { note: '1' });
  await turn('mcp_Notes_add_note', { note: '2' });
  expect(remote.sessions.size).toBe(1);
  remote.sessions.clear();
  expect((await turn('mcp_Notes_add_note', { note: '3' })).result.errorCode).toBeUndefined();
  expect(remote.calls).toHaveLength(3);
});

test('a call that a server without sessions fails is not sent again', async () => {
  const { add, turn } = await start();
  let calls = 0;
  const stateless = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (id === undefined) return response.writeHead(202).end();
    if (method === 'tools/call' && ++calls > 1) return response.writeHead(400).end();
    const result = {
      initialize: { ...params, serverInfo: { name: 'till', version: '1' } },
      'tools/list': { tools: [{ name: 'pay', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [] },
    }[method];
    response.writeHead(200, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  onTestFinished(stateless.close);
  await add({ url: stateless.origin });
  await turn('mcp_Notes_pay', {});
  expect((await turn('mcp_Notes_pay', {})).result.errorCode).toBe('mcp_failed');
  expect(calls).toBe(2);
});

test('a server that cannot be used is explained and not stored', async () => {
  const { remote, add, servers } = await start();
  await expect(add({ headers: '' })).rejects.toThrow(/refused the request \(401\)/);
  await expect(add({ headers: `\nBearer ${MCP_SECRET}` })).rejects.toThrow(/^Line 2 of the headers is not/);
  await expect(add({ url: `${remote.origin}/other` })).rejects.toThrow(/no Streamable HTTP endpoint/);
  await expect(add({ url: 'notes' })).rejects.toThrow(/http or https URL/);
  remote.requests.length = 0;
  await expect(add({ url: `${remote.origin}/moved` })).rejects.toThrow(/redirects/);
  expect(remote.requests).toEqual(['/moved']);
  expect(await servers()).toEqual([]);
});

test('a server that speaks only revision 2026-07-28 is listed and called', async () => {
  const { add, turn } = await start();
  const { url, calls } = await startModernMcpServer();
  await add({ url, headers: '' });
  expect((await turn('mcp_Notes_depth', { port: 'Oban' })).result.text).toContain('Nine metres');
  expect(calls).toEqual([{ port: 'Oban' }]);
});

test.each([
  [403, '', /Check its key.*it may refuse Sidelong’s origin/],
  [403, 'Invalid Origin header', /refuses requests from Sidelong’s origin/],
  [
    400,
    { error: { code: -32022, message: 'No.', data: { supported: ['2031-01-01'] } } },
    /only a revision of MCP that Sidelong does not/,
  ],
  [500, { jsonrpc: '2.0', error: { code: -32603, message: 'Out of ink.' } }, /failed: Out of ink.$/],
  [502, '<html>Bad gateway</html>', /failed: HTTP 502$/],
])('an answer of %i %j is put into words', async (status, body, words) => {
  const { add } = await start();
  const server = await listen((_, response) =>
    response.writeHead(status).end(typeof body === 'string' ? body : JSON.stringify(body)),
  );
  onTestFinished(server.close);
  await expect(add({ url: server.origin })).rejects.toThrow(words);
});

describe('OAuth', () => {
  async function startGuarded() {
    const started = await start();
    const guarded = await startModernMcpServer({ oauth: true });
    const add = (fields) =>
      started.add({ url: guarded.url, headers: 'X-Team: a-header-for-the-server', ...fields });
    const depth = async () => (await started.turn('mcp_Notes_depth', { port: 'Oban' })).result;
    return { ...started, ...guarded, add, depth };
  }

  test('nothing is registered or opened before the user says so, and the tokens stay secret', async () => {
    const { add, authority, window, depth, view, model, servers, stored } = await startGuarded();
    await expect(add()).rejects.toThrow(`asks you to sign in at ${new URL(authority.origin).host}.`);
    expect([window.opened, authority.headers.filter((each) => each['content-type'])]).toEqual([[], []]);

    await add({ signIn: true });
    expect((await depth()).text).toContain('Nine metres, for Bearer [redacted]');
    const tokens = [...authority.accessTokens.keys(), ...authority.refreshTokens.keys()];
    const shown = JSON.stringify([
      await servers(),
      view.state(),
      await view.request('log.read', {}),
      model.requests,
    ]);
    expect(tokens.filter((each) => shown.includes(each))).toEqual([]);
    expect(JSON.stringify(authority.headers)).not.toContain('a-header-for-the-server');
    await view.request('mcp.removeServer', (await servers())[0].id);
    expect(await stored()).not.toContain('access_token');
  });

  test('a token that ran out is renewed and stored, and when that fails or more is needed, the user signs in again', async () => {
    const { add, authority, window, depth, view, servers, rules, stored } = await startGuarded();
    await add({ signIn: true });
    const signIn = async () => view.request('mcp.signIn', (await servers())[0].id);
    authority.accessTokens.clear();
    expect([(await depth()).errorCode, window.opened.length]).toEqual([undefined, 1]);
    expect(await stored()).toContain([...authority.refreshTokens.keys()][0]);

    authority.accessTokens.clear();
    authority.refreshTokens.clear();
    expect([(await depth()).errorCode, window.opened.length]).toEqual(['mcp_sign_in', 1]);
    await signIn();
    expect((await depth()).errorCode).toBeUndefined();

    rules.scope = 'write';
    expect((await depth()).errorCode).toBe('mcp_sign_in');
    await signIn();
    expect([(await depth()).errorCode, window.opened[2].searchParams.get('scope')]).toEqual([
      undefined,
      'read write',
    ]);
  });

  test.each([
    ['was declined', (back) => back.searchParams.delete('code')],
    ['another sign-in', (back) => back.searchParams.set('state', 'other')],
    ['ssuer', (back) => back.searchParams.set('iss', 'https://other.test')],
  ])('a sign-in that comes back wrong adds nothing: %s', async (words, alter) => {
    const { add, window, servers, authority } = await startGuarded();
    window.alter = alter;
    await expect(add({ signIn: true })).rejects.toThrow(words);
    expect([await servers(), authority.refreshTokens.size]).toEqual([[], 0]);
  });

  test('a server on the web cannot have Sidelong sign in on this computer', async () => {
    const { authority, url } = await startModernMcpServer({ oauth: true });
    const window = fakeSignInWindow();
    const account = new McpAccount(new URL('https://charts.test/mcp'));
    const { fetch } = globalThis;
    const served = vi
      .spyOn(globalThis, 'fetch')
      .mockImplementation((asked, init) =>
        fetch(String(asked).replace('https://charts.test', new URL(url).origin), init),
      );
    onTestFinished(() => served.mockRestore());
    await expect(
      account.signIn(window, { resourceMetadataUrl: new URL('https://charts.test/about') }),
    ).rejects.toThrow('not a public https address');
    expect([authority.headers, window.opened]).toEqual([[], []]);
  });
});
