import * as z from 'zod/mini';
import type { Host } from '../../host/host.ts';
import { versionedRecord } from '../../store/versions.ts';

export const MCP_TOPIC = 'mcp';

const toolSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  enabled: z.boolean(),
  /** Why its arguments cannot be checked, which keeps it off. */
  flaw: z.optional(z.string()),
});

const serverSchema = z.object({
  id: z.string(),
  name: z.string(),
  url: z.string(),
  /** Their values are among the saved keys, which views and logs never get. */
  headerNames: z.array(z.string()),
  /** As last fetched. A server cannot change what the model is told until the user refreshes it. */
  tools: z.array(toolSchema),
});

const record = versionedRecord({
  key: 'mcpServers',
  version: 1,
  holds: 'servers',
  schema: z.object({ servers: z.array(z.unknown()) }),
  empty: { servers: [] },
});

export type McpTool = z.infer<typeof toolSchema>;
export type McpServer = z.infer<typeof serverSchema>;

/** One damaged server does not cost the user the others. */
function sound(servers: unknown[]): McpServer[] {
  return servers.flatMap((server) => serverSchema.safeParse(server).data ?? []);
}

export async function listServers(host: Host): Promise<McpServer[]> {
  return sound((await record.read(host.store)).servers);
}

export async function changeServers(
  host: Host,
  change: (servers: McpServer[]) => McpServer[],
): Promise<void> {
  await record.change(host.store, ({ servers }) => ({ servers: change(sound(servers)) }));
  await host.changed(MCP_TOPIC);
}

export const headerKey = ({ id }: McpServer, header: string): string => `mcp:${id}:${header}`;

/** Where its OAuth sign-in is among the saved keys. */
export const accountKey = ({ id }: Pick<McpServer, 'id'>): string => `mcp:${id}`;

export async function headersOf(host: Host, server: McpServer): Promise<Record<string, string>> {
  const values = await Promise.all(
    server.headerNames.map((name) => host.settings.key(headerKey(server, name))),
  );
  return Object.fromEntries(server.headerNames.map((name, index) => [name, values[index] ?? '']));
}
