import * as z from 'zod/mini';
import { SidelongError } from '../../common/failure.ts';
import { dig } from '../../common/json.ts';
import type { Host } from '../../session/host.ts';

export const MCP_TOPIC = 'mcp';

const KEY = 'mcpServers';
const VERSION = 1;

const toolSchema = z.object({
  name: z.string(),
  description: z.string(),
  parameters: z.record(z.string(), z.unknown()),
  enabled: z.boolean(),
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

const storedSchema = z.object({ version: z.literal(VERSION), servers: z.array(z.unknown()) });

export type McpTool = z.infer<typeof toolSchema>;
export type McpServer = z.infer<typeof serverSchema>;

/** One damaged record does not cost the user the others. */
function serversIn(stored: unknown): McpServer[] {
  const servers = storedSchema.safeParse(stored).data?.servers ?? [];
  return servers.flatMap((server) => serverSchema.safeParse(server).data ?? []);
}

export async function listServers(host: Host): Promise<McpServer[]> {
  return serversIn((await host.platform.store.get([KEY]))[0]);
}

export async function changeServers(
  host: Host,
  change: (servers: McpServer[]) => McpServer[],
): Promise<void> {
  await host.platform.store.update([KEY], ([stored]) => {
    if (Number(dig(stored, 'version')) > VERSION) {
      throw new SidelongError(
        'settings_newer',
        'A newer Sidelong stored these servers. Update to change them.',
      );
    }
    return { [KEY]: { version: VERSION, servers: change(serversIn(stored)) } };
  });
  await host.changed(MCP_TOPIC);
}

export const headerKey = ({ id }: McpServer, header: string): string => `mcp:${id}:${header}`;

export async function headersOf(host: Host, server: McpServer): Promise<Record<string, string>> {
  const values = await Promise.all(
    server.headerNames.map((name) => host.settings.key(headerKey(server, name))),
  );
  return Object.fromEntries(server.headerNames.map((name, index) => [name, values[index] ?? '']));
}
