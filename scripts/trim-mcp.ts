import type { Plugin } from 'vite';

/**
 * The MCP SDK imports Ajv for its default validator, so no bundler can drop it. Sidelong's client brings its own
 * validator and its server asks for no input, and the worker would parse all of Ajv at every start.
 */
export const trimMcp: Plugin = {
  name: 'trim-mcp',
  transform: {
    filter: { id: /@modelcontextprotocol\/sdk\/dist\/esm\/validation\/ajv-provider\.js$/ },
    handler: () => ({ code: 'export class AjvJsonSchemaValidator {}', map: null }),
  },
};
