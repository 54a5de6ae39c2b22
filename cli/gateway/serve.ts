import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { isIPv6 } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { createGateway, type GatewayOptions } from './index.ts';

export interface Listening {
  host: string;
  port: number;
  /** The header in which a trusted proxy names the visitor. */
  visitorHeader?: string;
}

/** One IPv6 subscriber holds a whole /64, and could otherwise be a new visitor for each request. */
export function networkOf(named: string): string {
  // Some proxies add the visitor's port, which changes with each connection.
  const address = named.replace(/^\[(.+)\](?::\d+)?$|^([\d.]+):\d+$/, '$1$2');
  if (!isIPv6(address) || address.includes('.')) return address;
  const [head = [], tail = []] = address.split('::').map((half) => half.split(':').filter(Boolean));
  const groups = [...head, ...Array(8 - head.length - tail.length).fill('0'), ...tail];
  return groups
    .slice(0, 4)
    .map((group) => Number.parseInt(group, 16))
    .join(':');
}

export async function serveGateway(
  options: GatewayOptions,
  { host, port, visitorHeader }: Listening,
): Promise<Server> {
  const addresses = new WeakMap<Request, string | undefined>();
  const gateway = createGateway({
    ...options,
    visitor: (request) => {
      // A proxy appends to the list, so only its last entry is not the visitor's own claim.
      const named = visitorHeader && request.headers.get(visitorHeader)?.split(',').at(-1)?.trim();
      return networkOf(named || (addresses.get(request) ?? ''));
    },
  });
  const server = createServer(
    getRequestListener(
      (request, { incoming }) => {
        addresses.set(request, incoming.socket.remoteAddress);
        return gateway(request);
      },
      { overrideGlobalObjects: false },
    ),
  );
  await once(server.listen(port, host), 'listening');
  return server;
}
