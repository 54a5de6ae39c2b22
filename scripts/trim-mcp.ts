import type { Plugin } from 'vite';

/**
 * The MCP SDK imports Ajv for its default validator, so no bundler can drop it. The bridge's server asks for
 * no input, and so never uses it.
 */
export const trimMcp: Plugin = {
  name: 'trim-mcp',
  transform: {
    filter: { id: /@modelcontextprotocol\/sdk\/dist\/esm\/validation\/ajv-provider\.js$/ },
    handler: () => ({ code: 'export class AjvJsonSchemaValidator {}', map: null }),
  },
};
