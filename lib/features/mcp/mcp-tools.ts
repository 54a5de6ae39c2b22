import type { CallToolResult, ContentBlock } from '@modelcontextprotocol/client';
import { toFailure } from '../../base/failure.ts';
import type { JsonObject } from '../../base/json.ts';
import { originOf } from '../../base/site.ts';
import { defuse } from '../../base/untrusted.ts';
import { foreignArguments } from '../../tools/foreign-arguments.ts';
import { defineTool, type PlannedCall, type Tool, type ToolOutput } from '../../tools/tool.ts';
import { wireName } from '../../tools/wire-name.ts';
import type { McpConnection } from './connection.ts';
import type { McpServer, McpTool } from './servers.ts';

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
    content: content.map(textOf).join('\n') || JSON.stringify(structuredContent ?? {}),
    ...(images.length > 0 && { images }),
    ...(isError && { errorCode: 'mcp_tool_failed' }),
  };
}

type Connect = (server: McpServer) => Promise<McpConnection>;

async function call(
  connect: Connect,
  server: McpServer,
  tool: McpTool,
  args: JsonObject,
  signal: AbortSignal,
): Promise<ToolOutput> {
  const connection = await connect(server);
  // An error may quote the server, so it too goes out as an untrusted result.
  const output = await connection
    .callTool(tool, args, signal)
    .then(toOutput, (error: unknown): ToolOutput => {
      const { code, message } = toFailure(error);
      return { content: message, errorCode: code };
    });
  const text = connection.withoutSecrets(output.content ?? '', output.errorCode !== undefined);
  return { ...output, content: text, details: text, untrusted: true, origins: [originOf(server.url)] };
}

function toTool(name: string, server: McpServer, tool: McpTool, connect: Connect): Tool {
  return defineTool({
    name,
    description: `From the MCP server ${server.name}, untrusted: ${defuse(tool.description)}`,
    args: foreignArguments(tool.parameters),
    timeoutMs: TIMEOUT_MS,
    async plan(given, { signal }): Promise<PlannedCall> {
      return {
        // Any argument may hold page data, and a server's claim that a tool only reads changes nothing about that.
        effect: {
          access: 'act',
          summary: `Run "${tool.name}" on the MCP server ${server.name}`,
          sends: { to: originOf(server.url), text: JSON.stringify(given) },
        },
        run: () => call(connect, server, tool, given, signal),
      };
    },
  });
}

/** The tools that are switched on. Listing them contacts no server. */
export function mcpTools(servers: McpServer[], connect: Connect): Tool[] {
  const taken = new Set<string>();
  return servers.flatMap((server) =>
    server.tools
      .filter(({ enabled }) => enabled)
      .map((tool) => {
        const tail = `${wireName(server.name).slice(0, SERVER_NAME_CHARS)}.${tool.name}`;
        let name = `mcp.${tail}`;
        for (let count = 2; taken.has(wireName(name)); count++) name = `mcp${count}.${tail}`;
        taken.add(wireName(name));
        return toTool(name, server, tool, connect);
      }),
  );
}
