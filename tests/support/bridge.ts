import { mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { onTestFinished } from 'vitest';
import { listen } from '../servers/listen.ts';
import { toBytes } from './site.ts';

export const TOKEN = 'a-token-for-this-test-only';

export async function freePort() {
  const { port, close } = await listen(() => undefined);
  await close();
  return port;
}

/** A folder on disk, from paths to text or JSON, gone when the test ends. */
export async function diskFolder(contents = {}) {
  const root = await mkdtemp(join(tmpdir(), 'sidelong-storage-'));
  onTestFinished(() => rm(root, { recursive: true, force: true }));
  async function write(path: string, content: unknown) {
    await mkdir(dirname(join(root, path)), { recursive: true });
    await writeFile(join(root, path), toBytes(content));
  }
  for (const [path, content] of Object.entries(contents)) await write(path, content);
  return { root, write };
}

/** The SDK's client on a bridge. `call` gives the reply's JSON, with `isError` and `images` added. */
export async function agentOn(transport) {
  const client = new Client({ name: 'test-agent', version: '1.0.0' });
  await client.connect(transport);
  onTestFinished(() => client.close());
  async function call(name: string, args = {}, options?) {
    const { content, isError } = await client.callTool({ name, arguments: args }, undefined, options);
    return { ...JSON.parse(content[0].text), isError, images: content.slice(1) };
  }
  return { client, call };
}

/** An agent on the built command, started as an MCP client starts it. */
export function startAgent(port: number, ...args: string[]) {
  return agentOn(
    new StdioClientTransport({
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
    }),
  );
}
