import {
  ErrorCode,
  McpError,
  type ReadResourceResult,
  type Resource,
} from '@modelcontextprotocol/sdk/types.js';
import { bridgeTools } from '../../lib/features/bridge/catalog.ts';
import { toContent } from '../../lib/features/workspace/files/storage.ts';
import type { ExtensionServer } from './extension-server.ts';
import { requireFolder, type StorageFolder } from './storage-folder.ts';

const SCHEME = 'actions-json://';
export const FILE_PREFIX = `${SCHEME}storage/file/`;

interface Sources {
  extension: ExtensionServer;
  folder?: StorageFolder;
}

const fileUri = (path: string): string => FILE_PREFIX + encodeURIComponent(path);

const DOCUMENTS: Record<string, { description: string; read(sources: Sources): Promise<unknown> }> = {
  'bridge/launch': {
    description: 'How this bridge was started, and whether a browser is connected',
    read: async ({ extension, folder }) => ({
      bridge_url: extension.url,
      connected: Boolean(extension.peer),
      storage_root: folder?.root ?? null,
    }),
  },
  'bridge/runtimes': {
    description: 'The tabs that the user has allowed',
    read: async ({ extension: { peer } }) => {
      const listed = await peer?.request('tool.call', { name: 'browser.claimed_tabs.list', arguments: {} });
      return listed?.error ? { error: listed.error } : (listed?.output ?? { count: 0, tabs: [] });
    },
  },
  'bridge/tools': { description: "The bridge's tools", read: async () => ({ tools: bridgeTools() }) },
  'storage/files': {
    description: 'The files of the --storage folder',
    read: async ({ folder }) => ({
      files: ((await folder?.list())?.files ?? []).map(({ path, size }) => ({
        path,
        size,
        uri: fileUri(path),
      })),
    }),
  },
};

export const RESOURCES: Resource[] = Object.entries(DOCUMENTS).map(([name, { description }]) => ({
  uri: SCHEME + name,
  name,
  description,
  mimeType: 'application/json',
}));

export async function readResource(uri: string, sources: Sources): Promise<ReadResourceResult> {
  const [, document] = Object.entries(DOCUMENTS).find(([name]) => SCHEME + name === uri) ?? [];
  if (document) {
    return {
      contents: [{ uri, mimeType: 'application/json', text: JSON.stringify(await document.read(sources)) }],
    };
  }
  const bytes =
    uri.startsWith(FILE_PREFIX) &&
    (await requireFolder(sources.folder).read(decodeURIComponent(uri.slice(FILE_PREFIX.length))));
  if (!bytes) throw new McpError(ErrorCode.InvalidParams, `There is no resource ${uri}.`);
  const content = toContent(bytes);
  return { contents: ['text' in content ? { uri, text: content.text } : { uri, blob: content.base64 }] };
}
