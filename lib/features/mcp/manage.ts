import { SidelongError, toFailure } from '../../base/failure.ts';
import { newId } from '../../base/id.ts';
import { httpUrl } from '../../base/url.ts';
import type { Host } from '../../host/host.ts';
import { argumentsFlaw } from '../../tools/foreign-arguments.ts';
import type { McpConnection } from './connection.ts';
import { connectionTo, disconnect, openConnection } from './connections.ts';
import { parseHeaders } from './headers.ts';
import {
  accountKey,
  changeServers,
  headerKey,
  listServers,
  MCP_TOPIC,
  type McpServer,
  type McpTool,
} from './servers.ts';

/** Providers take 128 tools in a request, and Sidelong and the page need room for theirs. */
const MAX_ENABLED = 48;
const MAX_DESCRIPTION_CHARS = 2000;

const invalid = (message: string): SidelongError => new SidelongError('invalid_input', message);

const switched = (tool: McpTool, enabled: boolean): McpTool => ({ ...tool, enabled: enabled && !tool.flaw });

function enabledIn(servers: McpServer[]): number {
  return servers.flatMap(({ tools }) => tools).filter(({ enabled }) => enabled).length;
}

async function fetchTools(connection: McpConnection): Promise<McpTool[]> {
  const byName = new Map((await connection.listTools()).map((tool) => [tool.name, tool]));
  return Array.from(byName.values(), ({ name, description = '', inputSchema }) => {
    const flaw = argumentsFlaw(inputSchema);
    return {
      name,
      description: description.slice(0, MAX_DESCRIPTION_CHARS).toWellFormed(),
      parameters: flaw ? {} : inputSchema,
      enabled: false,
      flaw,
    };
  });
}

/** The host stays awake, since the user may take minutes. */
function signInWith(host: Host, connection: McpConnection): Promise<void> {
  return connection.signIn(host.feature('mcp').window).finally(host.stayAwake());
}

async function serverWith(host: Host, id: string): Promise<McpServer> {
  const server = (await listServers(host)).find((each) => each.id === id);
  if (!server) throw new SidelongError('not_found', 'That server has been removed.');
  return server;
}

/** Stores a server once it has answered. Its tools start on if all of them fit. */
export async function addServer(
  host: Host,
  given: { name: string; url: string; headers: string; signIn?: boolean },
): Promise<void> {
  const url = httpUrl(given.url.trim());
  if (!url || url.username || url.password) {
    throw invalid('Give the server’s http or https URL, with any credentials in a header.');
  }
  const headers = parseHeaders(given.headers);
  const name = given.name.trim() || url.host;
  const refuseTaken = (servers: McpServer[]): void => {
    if (servers.some((each) => each.name === name)) throw invalid(`There is already a server named ${name}.`);
  };
  // Before the user signs in, and again after.
  refuseTaken(await listServers(host));
  let account = '';
  const save = async (text: string): Promise<void> => {
    account = text;
  };
  const connection = await openConnection(url.href, headers, { save });
  const tools = await fetchTools(connection)
    .catch(async (error: unknown) => {
      if (!given.signIn || toFailure(error).code !== 'mcp_sign_in') throw error;
      await signInWith(host, connection);
      return fetchTools(connection);
    })
    .finally(() => connection.close());
  const server = {
    id: newId(),
    name,
    url: url.href,
    headerNames: Object.keys(headers),
    tools,
  };
  await changeServers(host, (servers) => {
    refuseTaken(servers);
    const enabled = enabledIn(servers) + tools.length <= MAX_ENABLED;
    return [...servers, { ...server, tools: tools.map((tool) => switched(tool, enabled)) }];
  });
  for (const [header, value] of Object.entries(headers))
    await host.settings.saveKey(headerKey(server, header), value);
  await host.settings.saveKey(accountKey(server), account);
  await host.changed(MCP_TOPIC);
}

export async function signIn(host: Host, id: string): Promise<void> {
  await signInWith(host, await connectionTo(host, await serverWith(host, id)));
  await refreshServer(host, id);
}

/** Tools that are new start off. */
export async function refreshServer(host: Host, id: string): Promise<void> {
  const fetched = await fetchTools(await connectionTo(host, await serverWith(host, id)));
  const refreshed = (server: McpServer): McpServer => {
    const on = new Set(server.tools.filter(({ enabled }) => enabled).map(({ name }) => name));
    return { ...server, tools: fetched.map((tool) => switched(tool, on.has(tool.name))) };
  };
  await changeServers(host, (servers) =>
    servers.map((server) => (server.id === id ? refreshed(server) : server)),
  );
}

export async function removeServer(host: Host, id: string): Promise<void> {
  const server = await serverWith(host, id);
  for (const name of server.headerNames) await host.settings.saveKey(headerKey(server, name), '');
  await host.settings.saveKey(accountKey(server), '');
  await changeServers(host, (servers) => servers.filter((each) => each.id !== id));
  await disconnect(host, id);
}

export function switchTool(
  host: Host,
  { id, name, enabled }: { id: string; name: string; enabled: boolean },
): Promise<void> {
  const changed = (tool: McpTool): McpTool => (tool.name === name ? switched(tool, enabled) : tool);
  return changeServers(host, (servers) => {
    const next = servers.map((server) =>
      server.id === id ? { ...server, tools: server.tools.map(changed) } : server,
    );
    if (enabled && enabledIn(next) > MAX_ENABLED)
      throw invalid(`At most ${MAX_ENABLED} tools of MCP servers can be on.`);
    return next;
  });
}
