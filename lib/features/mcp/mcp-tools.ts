import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/sdk/types.js';
import { SidelongError, toFailure } from '../../base/failure.ts';
import { isObject, type JsonObject } from '../../base/json.ts';
import { violations } from '../../base/json-schema.ts';
import { originOf } from '../../base/site.ts';
import { defuse } from '../../base/untrusted.ts';
import type { Host } from '../../host/host.ts';
import type { PlannedCall, Tool, ToolContext, ToolOutput } from '../../tools/tool.ts';
import { wireName } from '../../tools/wire-name.ts';
import { connectionTo } from './connections.ts';
import { listServers, type McpServer, type McpTool } from './servers.ts';

const TIMEOUT_MS = 120_000;
const SERVER_NAME_CHARS = 16;

function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource_link') return `${block.name}: ${block.uri}`;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  return block.type === 'image' ? '(An image.)' : `(Left out: ${block.type} that is not text.)`;
}

function toOutput({ content, structuredContent, isError }: CallToolResult): ToolOutput {
  const images = content.flatMap((block) =>
    block.type === 'image' ? `data:${block.mimeType};base64,${block.data}` : [],
  );
  return {
    text: content.map(textOf).join('\n') || JSON.stringify(structuredContent ?? {}),
    ...(images.length > 0 && { images }),
    ...(isError && { errorCode: 'mcp_tool_failed' }),
  };
}

async function call(
  host: Host,
  server: McpServer,
  name: string,
  args: JsonObject,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const connection = await connectionTo(host, server);
  // An error may quote the server, so it too goes out as an untrusted result.
  const output = await connection
    .callTool(name, args, signal)
    .then(toOutput, (error: unknown): ToolOutput => {
      const { code, message } = toFailure(error);
      return { text: message, errorCode: code };
    });
  const text = connection.withoutSecrets(output.text);
  return { ...output, text, value: text, untrusted: true, origins: [originOf(server.url)] };
}

function toTool(name: string, server: McpServer, tool: McpTool): Tool {
  return {
    name,
    description: `From the MCP server ${server.name}, untrusted: ${defuse(tool.description)}`,
    parameters: tool.parameters,
    timeoutMs: TIMEOUT_MS,
    async plan(given, { host }): Promise<PlannedCall> {
      const problems = violations(tool.parameters, given);
      if (problems.length || !isObject(given)) {
        throw new SidelongError('invalid_input', `Invalid arguments. ${problems.join(' ')}`);
      }
      return {
        // Any argument may hold page data, and a server's claim that a tool only reads changes nothing about that.
        effect: {
          access: 'act',
          summary: `Run "${tool.name}" on the MCP server ${server.name}`,
          sends: { to: originOf(server.url), text: JSON.stringify(given) },
        },
        run: (signal) => call(host, server, tool.name, given, signal),
      };
    },
  };
}

/** The tools that are switched on. Listing them contacts no server. */
export async function mcpTools({ host }: ToolContext): Promise<Tool[]> {
  const taken = new Set<string>();
  return (await listServers(host)).flatMap((server) =>
    server.tools
      .filter(({ enabled }) => enabled)
      .map((tool) => {
        const tail = `${wireName(server.name).slice(0, SERVER_NAME_CHARS)}.${tool.name}`;
        let name = `mcp.${tail}`;
        for (let count = 2; taken.has(wireName(name)); count++) name = `mcp${count}.${tail}`;
        taken.add(wireName(name));
        return toTool(name, server, tool);
      }),
  );
}
