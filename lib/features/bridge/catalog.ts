import * as z from 'zod/mini';
import { listOf } from '../../base/json.ts';
import { anyObject, described } from '../../tools/arguments.ts';
import { parametersOf } from '../../tools/parameters.ts';
import type { ToolInfo } from '../../tools/tool.ts';
import { MAP_TOOLS, READ_FILE, requestShape, siteTool } from '../site-maps/index.ts';
import { BRIDGE_TOOLS } from './tools.ts';

// MCP clients list tools once, usually before a browser is connected, so the command knows them all itself.

const count = z.optional(z.int().check(z.minimum(0)));
const TEXT = { type: 'string' };
const ROUTING = {
  target_runtime_id: TEXT,
  target_url_contains: { ...TEXT, description: "Part of one allowed tab's URL or title" },
};

export const CALL_PAGE_TOOL = {
  name: 'page.tools.call',
  description: "Run one of the page's WebMCP tools.",
  args: z.object({ name: z.string(), arguments: z._default(anyObject, {}) }),
};

export const CONFIGURE_PAYLOADS = {
  name: 'bridge.payloads.configure',
  description: 'Set the size above which a result is written to a file.',
  args: z.object({ inline_limit_bytes: z.int().check(z.gte(1), z.lte(10_000_000)) }),
  tabless: true,
} as const;

const own: ToolInfo[] = [
  {
    ...siteTool,
    description:
      "The site's stored actions, page state and saved context. List first, then call. Use primitives only where these are missing or fall short.",
    args: z.object({
      ...requestShape,
      max_bytes: described(count, 'Shortens a list or bounds a state'),
      timeout_ms: count,
    }),
  },
  {
    ...READ_FILE,
    description: 'Read a file or skill that actions.site lists, by id or path.',
    args: z.extend(READ_FILE.args, { max_bytes: count }),
  },
  CALL_PAGE_TOOL,
  ...BRIDGE_TOOLS,
  CONFIGURE_PAYLOADS,
  {
    name: 'runtime.agent.await_event',
    description: "Wait for the assistant's events after a cursor.",
    args: z.object({ cursor: count, timeout_ms: count }),
    tabless: true,
  },
];

/** All that an outside agent may call. The format asks it for a justification only where a stored action could have stood in. */
export const CATALOG: ToolInfo[] = [
  ...own,
  ...MAP_TOOLS.filter(({ name }) => !own.some((tool) => tool.name === name)),
].map((tool) => ({
  ...tool,
  justify: tool.justify === 'always' ? 'always' : undefined,
}));

export interface ListedTool {
  name: string;
  description: string;
  inputSchema: { type: 'object'; properties: Record<string, object>; required: string[] };
}

export function bridgeTools(): ListedTool[] {
  return CATALOG.map((tool) => {
    const { properties, required } = parametersOf(tool);
    return {
      name: tool.name,
      description: tool.description,
      inputSchema: {
        type: 'object',
        properties: Object.assign({}, properties, tool.tabless ? {} : ROUTING),
        required: listOf(required).map(String),
      },
    };
  });
}
