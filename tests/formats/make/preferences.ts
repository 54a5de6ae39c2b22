import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect } from 'vitest';
import { pairingToken } from '../../../cli/bridge/token.ts';
import { bridgeUrl } from '../../../lib/features/bridge/protocol.ts';
import { startMcpServer } from '../../servers/mcp-server.ts';
import { serveModelFile } from '../../servers/model-file-server.ts';
import { freePort, ownConfig } from '../../support/bridge.ts';
import { startServer } from '../../support/bridge-bench.ts';
import { TIDES, WALKS } from '../sites.ts';

/** Adds an MCP server and pairs with a bridge. Gives the bridge's token file. */
export async function connect({ command }) {
  const { url, headers } = await startMcpServer();
  await command('mcp.addServer', { name: 'Notes', url, headers });
  const [{ id }] = await command('mcp.servers');
  await command('mcp.switchTool', { id, name: 'whoami', enabled: false });

  const root = await ownConfig();
  const [port, token] = [await freePort(), await pairingToken()];
  const { call } = await startServer(port, undefined, { token });
  await command('bridge.connect', { url: bridgeUrl(port), token });
  await call('runtime.configure_pacing', { min_interval_ms: 0 });
  return readFile(join(root, 'sidelong/bridge-token'));
}

export async function moveOverlay({ extension, page }) {
  await extension.openOverlay(page);
  // Its frame is out of a locator's reach, so this is the message that a drag ends with.
  await extension.worker.evaluate(
    (tabId) =>
      chrome.scripting.executeScript({
        target: { tabId },
        func: () =>
          chrome.runtime.sendMessage({
            type: 'overlay.moved',
            layout: { right: 40, bottom: 60, width: 380, height: 500, collapsed: false },
          }),
      }),
    (await extension.tabOf(page)).id,
  );
  await expect.poll(extension.stored).toHaveProperty('overlay');
  await extension.pressShortcut(page, 'toggle-overlay');
}

/** Gives the files that a downloaded model leaves in the extension's private file system. */
export async function storeModel({ panel, command }) {
  await command('device.download', (await serveModelFile(Buffer.from('GGUF, in name only'))).url);
  await expect.poll(() => command('device.list')).toMatchObject([{ complete: true }]);
  return panel.evaluate(async () => {
    const files = {};
    const folders = [['', await navigator.storage.getDirectory()]];
    for (const [path, folder] of folders) {
      for await (const [name, entry] of folder) {
        if (entry.kind === 'file') files[path + name] = await (await entry.getFile()).text();
        else folders.push([`${path}${name}/`, entry]);
      }
    }
    return files;
  });
}

/** Leaves no setting at its default, and none that points at a server of this run. */
export async function changeSettings({ extension, command, choose, visit }) {
  await command('prompts.save', { id: 'p1', name: 'Shorter', text: 'Say it in one line.', pinned: true });
  await command('prompts.save', {
    id: 'p2',
    name: 'Pace',
    text: 'Which is easy?',
    site: WALKS,
    pinned: false,
  });
  await command('log.read', {});

  await extension.store({ [`draft:${TIDES}`]: 'not a record' });
  await command('chat.saveDraft', { shelf: WALKS, text: 'A question that is not yet sent' });
  const files = { attachments: [{ type: 'text', name: 'route.txt', text: 'By the pier' }] };
  await command('chat.saveDraftFiles', { shelf: WALKS, files });
  await visit(`${TIDES}/`);
  await command('chat.saveDraft', { shelf: TIDES, text: 'Another' });
  const { entries } = await command('history.list', { shelf: TIDES });
  await command('history.open', { id: entries[0].id });

  const baseUrl = 'https://models.example/v1';
  await choose({ provider: 'openai', id: 'gpt-5-mini', baseUrl }, 'sk-sample-key');
  await choose({ provider: 'anthropic', id: 'claude-haiku-4-5', baseUrl }, 'sk-ant-sample-key');
  await choose(
    { provider: 'custom', baseUrl, workspace: 'wrkspc_sample', thinking: 'high', contextTokens: 32_000 },
    'sample-key',
  );
  await command('settings.update', {
    theme: 'dark',
    toolbarOpens: 'popup',
    instructions: 'Use metric units.',
    language: 'en',
    sites: { [WALKS]: { instructions: 'I walk slowly.', language: 'de' } },
    summaryLength: 'long',
    neverRead: ['https://bank.example'],
    voice: {
      baseUrl,
      model: 'gpt-realtime-mini',
      voice: 'cedar',
      turnDetection: 'server_vad',
      eagerness: 'low',
      threshold: 0.7,
      silenceMs: 800,
    },
  });
}
