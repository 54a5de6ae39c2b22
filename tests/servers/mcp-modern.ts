import { randomUUID } from 'node:crypto';
import { getRequestListener } from '@hono/node-server';
import { DemoInMemoryAuthProvider } from '@modelcontextprotocol/sdk/examples/server/demoInMemoryOAuthProvider.js';
import { InvalidGrantError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { createMcpHandler, McpServer, originValidationResponse } from '@modelcontextprotocol/server';
import { onTestFinished } from 'vitest';
import * as z from 'zod';
import { listen } from './listen.ts';

/** The SDK's own OAuth server, on an origin of its own. The user agrees at once, and refresh tokens work once. */
async function startAuthority(resource: () => string) {
  const provider = new DemoInMemoryAuthProvider((asked) => String(asked) === resource());
  const refreshTokens = new Map();
  const headers = [];
  function issue(scope: string) {
    const tokens = { access_token: randomUUID(), refresh_token: randomUUID(), token_type: 'bearer', scope };
    provider.tokens.set(tokens.access_token, { scope });
    refreshTokens.set(tokens.refresh_token, scope);
    return tokens;
  }
  const exchange = provider.exchangeAuthorizationCode.bind(provider);
  provider.exchangeAuthorizationCode = async (...given) => issue((await exchange(...given)).scope);
  provider.exchangeRefreshToken = async (_client, token) => {
    const scope = refreshTokens.get(token);
    if (!refreshTokens.delete(token)) throw new InvalidGrantError('Unknown refresh token.');
    return issue(scope);
  };
  const app = createMcpExpressApp();
  const server = await listen((request, response) => {
    headers.push(request.headers);
    app(request, response);
  });
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(server.origin) }));
  onTestFinished(server.close);
  return { origin: server.origin, accessTokens: provider.tokens, refreshTokens, headers };
}

/** The SDK's server for revision 2026-07-28 and no other. Gone when the test ends. */
export async function startModernMcpServer({ oauth = false } = {}) {
  const calls = [];
  const rules = { scope: 'read', origins: undefined };
  const authority = oauth && (await startAuthority(() => url));
  const handler = createMcpHandler(
    ({ requestInfo }) => {
      const server = new McpServer({ name: 'charts', version: '1.0.0' });
      const inputSchema = z.object({ port: z.string().meta({ 'x-mcp-header': 'Port' }) });
      server.registerTool('depth', { description: 'The depth of a port', inputSchema }, (args) => {
        calls.push(args);
        return {
          content: [{ type: 'text', text: `Nine metres, for ${requestInfo.headers.get('authorization')}` }],
        };
      });
      return server;
    },
    { legacy: 'reject' },
  );

  function challenge(status: number, error: string) {
    const header = `Bearer error="${error}", scope="${rules.scope}", resource_metadata="${server.origin}/about"`;
    return Response.json({ error }, { status, headers: { 'www-authenticate': header } });
  }

  function answer(request: Request) {
    const refused = rules.origins && originValidationResponse(request, rules.origins);
    if (refused || !authority) return refused || handler.fetch(request);
    if (request.url.endsWith('/about'))
      return Response.json({ resource: url, authorization_servers: [`${authority.origin}/`] });
    const grant = authority.accessTokens.get(request.headers.get('authorization')?.replace('Bearer ', ''));
    if (!grant) return challenge(401, 'invalid_token');
    return grant.scope.includes(rules.scope) ? handler.fetch(request) : challenge(403, 'insufficient_scope');
  }

  const server = await listen(getRequestListener(answer, { overrideGlobalObjects: false }));
  onTestFinished(server.close);
  const url = `${server.origin}/mcp`;
  return { url, calls, rules, authority };
}
