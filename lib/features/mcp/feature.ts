import type { SignInWindow } from '../../base/sign-in.ts';
import type { Features } from '../../host/feature.ts';
import type { Host } from '../../host/host.ts';
import { connectionTo } from './connections.ts';
import { listServers } from './servers.ts';

declare module '../../host/feature.ts' {
  interface Features {
    mcp: FeatureWith<typeof import('./commands.ts')> & { window: SignInWindow };
  }
}

/** The tools of remote MCP servers. */
export function mcp(host: Host, window: SignInWindow): Features['mcp'] {
  return {
    name: 'mcp',
    window,
    commands: () => import('./commands.ts'),
    tools: async () => {
      const servers = await listServers(host);
      return servers.length
        ? (await import('./mcp-tools.ts')).mcpTools(servers, (server) => connectionTo(host, server))
        : [];
    },
  };
}
