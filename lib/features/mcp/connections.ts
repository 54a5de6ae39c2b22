import * as z from 'zod/mini';
import { oncePer } from '../../base/once-per.ts';
import type { Host } from '../../host/host.ts';
import type { Keeper } from './account.ts';
import type { McpConnection } from './connection.ts';
import { accountKey, headersOf, type McpServer } from './servers.ts';

const connections = oncePer((_: Host) => new Map<string, Promise<McpConnection>>());

/** The SDK loads only when a server is first used. */
export async function openConnection(
  url: string,
  headers: Record<string, string>,
  keeper: Keeper,
): Promise<McpConnection> {
  // Its schemas would otherwise try `eval`, which an extension's policy reports as a violation.
  z.config({ jitless: true });
  return new (await import('./connection.ts')).McpConnection(url, headers, keeper);
}

async function openStored(host: Host, server: McpServer): Promise<McpConnection> {
  const name = accountKey(server);
  const keeper: Keeper = {
    stored: await host.settings.key(name),
    save: (text) => host.settings.saveKey(name, text),
  };
  return openConnection(server.url, await headersOf(host, server), keeper);
}

export function connectionTo(host: Host, server: McpServer): Promise<McpConnection> {
  const connection = connections(host).get(server.id) ?? openStored(host, server);
  connections(host).set(server.id, connection);
  return connection;
}

export async function disconnect(host: Host, id: string): Promise<void> {
  const connection = connections(host).get(id);
  connections(host).delete(id);
  (await connection)?.close();
}
