import { once } from 'node:events';
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocket } from 'ws';
import { bridgeUrl } from '../../lib/features/bridge/protocol.ts';
import { listen } from '../../tests/servers/listen.ts';
import { diskFolder, freePort, ownConfig, TOKEN } from '../../tests/support/bridge.ts';
import {
  EXTENSION_ORIGIN,
  startBridged,
  startBrowser,
  startServer,
} from '../../tests/support/bridge-bench.ts';
import { readPage } from '../../tests/support/manual.ts';
import { run } from '../run.ts';

async function sidelong(...argv: string[]) {
  const lines: string[] = [];
  const code = await run(['bridge', ...argv], {
    log: (line) => lines.push(line),
    error: (line) => lines.push(line),
  });
  return { code, text: lines.join('\n') };
}

test('a socket needs the Origin of an extension and a loopback Host, and gets nothing before it pairs', async () => {
  const port = await freePort();
  await startServer(port, (await diskFolder({ 'storage.json': '{}' })).root);
  for (const options of [
    {},
    { origin: 'https://a.example' },
    { origin: EXTENSION_ORIGIN, headers: { host: `a.example:${port}` } },
  ]) {
    await expect(once(new WebSocket(bridgeUrl(port), options), 'open')).rejects.toThrow('403');
  }
  const socket = new WebSocket(bridgeUrl(port), { origin: EXTENSION_ORIGIN });
  await once(socket, 'open');
  socket.send(JSON.stringify({ type: 'request', id: 1, method: 'folder.read', params: 'storage.json' }));
  expect(JSON.parse((await once(socket, 'message'))[0]).failure.code).toBe('forbidden');
  socket.send('not JSON');
  await once(socket, 'close');
});

test('a wrong token and a second browser are each told why', async () => {
  const { port, call } = await startBridged();
  for (const [token, code] of [
    ['not-the-token-of-this-bridge', 'wrong_token'],
    [TOKEN, 'bridge_taken'],
  ]) {
    const other = await startBrowser(port, token);
    await other.connect();
    await expect.poll(other.status).toMatchObject({ state: 'waiting', failure: { code } });
  }
  expect((await call('page.read')).ok).toBe(true);
});

test('the extension dials only while the bridge is on, only on this computer, and stays awake only while paired', async () => {
  const port = await freePort();
  const { apply, connect, disconnect, counts, view, status } = await startBrowser(port);
  expect(await apply()).toBe(false);
  for (const [url, token] of [
    ['ws://a.example/extension', TOKEN],
    [bridgeUrl(port), 'short'],
  ]) {
    await expect(view.request('bridge.connect', { url, token })).rejects.toMatchObject({
      code: 'invalid_input',
    });
  }
  expect(counts).toMatchObject({ dials: 0, awake: 0 });
  await connect();
  await apply();
  expect(counts).toMatchObject({ dials: 1, awake: 0 });
  await startServer(port);
  await expect.poll(() => counts.awake).toBe(1);
  expect(JSON.stringify([await status(), view.state(), await view.request('settings.read')])).not.toContain(
    TOKEN,
  );
  await disconnect();
  await expect.poll(() => counts.awake).toBe(0);
});

test('the token is made once, for this user alone', async () => {
  const file = join(await ownConfig(), 'sidelong/bridge-token');
  const first = await sidelong('--print-token');
  expect(first).toEqual({ code: 0, text: readFileSync(file, 'utf8').trim() });
  expect(await sidelong('--print-token')).toEqual(first);
  expect(statSync(file).mode & 0o077).toBe(0);
});

test('a busy port, a bad port and a wrong folder are explained', async () => {
  await ownConfig();
  const taken = await listen(() => undefined);
  onTestFinished(taken.close);
  const port = ['--port', String(taken.port)];
  const { root } = await diskFolder({ 'notes.txt': 'x' });
  expect(await sidelong(...port)).toEqual({
    code: 1,
    text: expect.stringContaining(`Port ${taken.port} is in use`),
  });
  expect((await sidelong('--port', '70000')).code).toBe(2);
  expect((await sidelong(...port, '--storage', join(root, 'missing'))).code).toBe(2);
  expect(await sidelong(...port, '--storage', root)).toEqual({
    code: 1,
    text: expect.stringContaining('is not a workspace'),
  });
});

test('with plain names, every tool has its own, of the form that the strictest clients take', async () => {
  const { client, call } = await startServer(await freePort(), undefined, { plainNames: true });
  const names = (await client.listTools()).tools.map(({ name }) => name);
  expect(names.filter((name) => !/^[\w-]{1,64}$/.test(name))).toEqual([]);
  expect(new Set(names).size).toBe(names.length);
  expect((await call('bridge_payloads_configure', { inline_limit_bytes: 9000 })).ok).toBe(true);
});

test('each set-up line in the manual starts the bridge with flags that it takes', async () => {
  await ownConfig();
  const lines = readPage('docs/reference/bridge.md').match(
    /(?<=`)[^`\n]*(?:mcp add|add-mcp|mcpServers)[^`\n]*(?=`)/g,
  );
  expect(lines).toHaveLength(4);
  for (const line of lines) {
    const json = line.includes('{') && JSON.parse(/{.*}/.exec(line.replaceAll('\\"', '"'))[0]);
    const { command, args } = json.mcpServers?.sidelong ?? json;
    const [program, name, ...flags] = json ? [command, ...args] : line.split(' -- ')[1].split(' ');
    expect([program, name]).toEqual(['sidelong', 'bridge']);
    expect((await sidelong(...flags, '--print-token')).code).toBe(0);
  }
});
