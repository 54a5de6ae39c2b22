import { statSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { DEFAULT_PORT } from '../../lib/features/bridge/protocol.ts';
import { readCheckout } from '../../lib/features/workspace/files/checkout.ts';
import { type Command, EXIT, usageError } from '../common/command.ts';
import { serveBridge } from './serve.ts';
import { StorageFolder } from './storage-folder.ts';
import { pairingToken } from './token.ts';

const OPTIONS = {
  port: { type: 'string', default: String(DEFAULT_PORT) },
  storage: { type: 'string' },
  'plain-names': { type: 'boolean' },
  'print-token': { type: 'boolean' },
} as const;

function parsePort(text: string): number {
  if (/^[1-9]\d*$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw usageError(`--port takes a number from 1 to 65535, not "${text}".`);
}

/** A wrong folder is refused at the start, where the user sees it. An empty one is a workspace yet to be written. */
async function openStorage(root: string): Promise<StorageFolder> {
  if (!statSync(root, { throwIfNoEntry: false })?.isDirectory())
    throw usageError(`There is no folder "${root}".`);
  const folder = new StorageFolder(root);
  const listed = await folder.list();
  if (listed.files.length) await readCheckout(listed);
  return folder;
}

/** An MCP client ends its server by closing its input, or with a signal. */
function untilToldToEnd(): Promise<unknown> {
  return new Promise((resolve) => {
    process.stdin.once('end', resolve);
    for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP']) process.once(signal, resolve);
  });
}

export const command: Command = {
  help: `Usage: sidelong bridge [options]

An MCP server on stdio, through which a coding agent drives the tabs that you allow in the Sidelong extension.
Your MCP client starts it. To pair, paste the token into the extension's Settings, under Coding agents.

Options:
  --storage <folder>  Load this workspace into the extension, and again whenever it changes
  --port <number>     Where the extension connects, on 127.0.0.1 (default ${DEFAULT_PORT})
  --plain-names       List tools as actions_site, for a client that refuses dots in their names
  --print-token       Print the pairing token and exit

The token is kept in ~/.config/sidelong/bridge-token. SIDELONG_BRIDGE_TOKEN replaces it.

Exit codes: 0 ended by its client, 1 busy port or unusable folder, 2 wrong usage.`,

  async run(args, output): Promise<number> {
    const { values } = parseArgs({ args, options: OPTIONS });
    const port = parsePort(values.port);
    if (values['print-token']) {
      output.log(await pairingToken());
      return EXIT.ok;
    }
    const folder = values.storage === undefined ? undefined : await openStorage(values.storage);
    // Standard output belongs to MCP. A line may quote a file, which must not be able to send a terminal commands.
    const say = (line: string): void => output.error(`sidelong bridge: ${line.replace(/\p{Cc}/gu, ' ')}`);
    const ended = untilToldToEnd();
    const plainNames = values['plain-names'];
    const server = await serveBridge({ port, token: await pairingToken(), folder, plainNames, say });
    await server.connect(new StdioServerTransport());
    await ended;
    await server.close();
    return EXIT.ok;
  },
};
