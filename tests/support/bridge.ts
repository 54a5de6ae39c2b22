import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished, vi } from 'vitest';
import { toBytes } from './site.ts';

export const TOKEN = 'a-token-for-this-test-only';

/**
 * A port for a server that starts later. It lies below those that the system hands out, in a range of this
 * worker's own, so no other test can take it meanwhile.
 */
export async function freePort() {
  const port = 20_000 + Number(process.env.VITEST_POOL_ID ?? 0) * 200 + randomInt(200);
  const server = createServer().listen(port, '127.0.0.1');
  const [taken] = await once(server, 'listening').catch((error) => [error]);
  await new Promise((resolve) => server.close(resolve));
  return taken ? freePort() : port;
}

/** Points the command at a configuration folder of the test's own. */
export async function ownConfig(contents = {}) {
  const { root } = await diskFolder(contents);
  vi.stubEnv('XDG_CONFIG_HOME', root);
  vi.stubEnv('SIDELONG_BRIDGE_TOKEN', '');
  onTestFinished(() => void vi.unstubAllEnvs());
  return root;
}

/** A folder on disk, from paths to text or JSON, gone when the test ends. */
export async function diskFolder(contents = {}) {
  const root = await mkdtemp(join(tmpdir(), 'sidelong-storage-'));
  onTestFinished(() => rm(root, { recursive: true, force: true, maxRetries: 5 }));
  async function write(path: string, content: unknown) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), toBytes(content));
  }
  for (const [path, content] of Object.entries(contents)) await write(path, content);
  return { root, write };
}

/** The SDK's client on a bridge. `call` gives the reply's JSON, with `isError` and `images` added. */
export async function connectAgent(transport) {
  const client = new Client({ name: 'test-agent', version: '1.0.0' });
  await client.connect(transport);
  async function call(name: string, args = {}, options?) {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, options);
    return { ...JSON.parse(content[0].text), isError, images: content.slice(1) };
  }
  return { client, call };
}

/** An agent that leaves when the test ends. */
export async function agentOn(transport) {
  const agent = await connectAgent(transport);
  onTestFinished(() => agent.client.close());
  return agent;
}

/** The built command, started as an MCP client starts it. */
export function bridgeCommand(port: number, ...args: string[]) {
  return new StdioClientTransport({
    command: process.execPath,
    args: [
      join(import.meta.dirname, '../../cli/dist/sidelong.js'),
      'bridge',
      '--port',
      String(port),
      ...args,
    ],
    env: { SIDELONG_BRIDGE_TOKEN: TOKEN },
    stderr: 'ignore',
  });
}

export const startAgent = (port: number, ...args: string[]) => agentOn(bridgeCommand(port, ...args));
