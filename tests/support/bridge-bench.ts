import { InMemoryTransport } from '@modelcontextprotocol/sdk/inMemory.js';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';
import { serveBridge } from '../../cli/bridge/serve.ts';
import { StorageFolder } from '../../cli/bridge/storage-folder.ts';
import { bridgeOf } from '../../lib/features/bridge/bridge.ts';
import { bridgeUrl } from '../../lib/features/bridge/protocol.ts';
import { Workspace } from '../../lib/features/workspace/files/workspace.ts';
import { createMemoryStore } from '../../lib/store/memory-store.ts';
import { setStanding } from '../../lib/tools/allowed-tabs.ts';
import { agentOn, freePort, TOKEN } from './bridge.ts';
import { startHost } from './test-host.ts';

export const EXTENSION_ORIGIN = `chrome-extension://${'a'.repeat(32)}`;

/** The command's server in this process, with the SDK's client on it. */
export async function startServer(port: number, root?: string, options = {}) {
  const lines: string[] = [];
  const folder = root && new StorageFolder(root);
  const server = await serveBridge({
    port,
    token: TOKEN,
    folder,
    say: (line) => lines.push(line),
    ...options,
  });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await server.connect(far);
  return { ...(await agentOn(near)), lines };
}

/** A real host that dials over a real socket. Its three tabs, on a.example, b.example and a.example, are stand-ins. */
export async function startBrowser(port: number, token = TOKEN) {
  const tabs = ['https://a.example/one', 'https://b.example/two', 'https://a.example/three'].map(
    (url, i) => ({
      id: i + 1,
      windowId: 1,
      url,
      title: `Page ${i + 1}`,
      incognito: false,
    }),
  );
  const workspace = new Workspace(createMemoryStore());

  const counts = { dials: 0, awake: 0, views: 0 };
  const visited: string[] = [];
  const driver = { browser: { navigate: async (_, url) => visited.push(url), settled: async (tab) => tab } };
  const started = await startHost({
    pages: { front: async () => tabs[0], list: async () => tabs.map((tab) => ({ ...tab })) },
    workspace,
    driver,
  });
  const view = await started.openView(tabs[0]);
  const apply = () =>
    bridgeOf(started.host).apply({
      dial: (url) => ++counts.dials && new WebSocket(url, { origin: EXTENSION_ORIGIN }),
      keepRunning: () => ++counts.awake && (() => counts.awake--),
      showView: async () => void counts.views++,
    });
  const status = () => view.request('bridge.status');
  async function connect() {
    await view.request('bridge.connect', { url: bridgeUrl(port), token });
    await apply();
  }
  async function disconnect() {
    await view.request('bridge.disconnect');
    await apply();
  }
  async function question() {
    await expect.poll(async () => (await status()).question).toBeDefined();
    return (await status()).question;
  }
  async function answer(choice: string) {
    const asked = await question();
    await view.request('bridge.reply', { id: asked.id, reply: { choice } });
    return asked;
  }
  onTestFinished(disconnect);
  const allow = (id: number, standing = 'allowed') => setStanding(started.host, tabs[id - 1], standing);
  return {
    ...started,
    view,
    tabs,
    workspace,
    counts,
    visited,
    apply,
    status,
    connect,
    disconnect,
    question,
    answer,
    allow,
  };
}

/** Both ends, with the first tab allowed. */
export async function startBridged(root?: string) {
  const port = await freePort();
  const server = await startServer(port, root);
  const browser = await startBrowser(port);
  await browser.allow(1);
  await browser.connect();
  await expect.poll(async () => (await browser.status()).state).toBe('connected');
  return { ...server, ...browser, port };
}
