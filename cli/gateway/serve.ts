import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import { BlockList, isIPv6 } from 'node:net';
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

const NEARBY = new BlockList();
for (const network of [
  '127.0.0.0/8',
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '169.254.0.0/16',
  '::1/128',
  'fc00::/7',
  'fe80::/10',
]) {
  const [address = '', bits] = network.split('/');
  NEARBY.addSubnet(address, Number(bits), isIPv6(address) ? 'ipv6' : 'ipv4');
}

/** The network that a request came from, if that can be known. Otherwise its pass tells who the visitor is. */
export function visitorAt(peer: string | undefined, header?: string | null): string | undefined {
  // A proxy appends to the list, so only its last entry is not the visitor's own claim.
  const named = header?.split(',').at(-1)?.trim();
  if (named) return networkOf(named);
  // A peer on this machine or its network is most likely a proxy, whose address all visitors would share.
  return peer && !NEARBY.check(peer, isIPv6(peer) ? 'ipv6' : 'ipv4') ? networkOf(peer) : undefined;
}

export async function serveGateway(
  options: GatewayOptions,
  { host, port, visitorHeader }: Listening,
): Promise<Server> {
  const addresses = new WeakMap<Request, string | undefined>();
  const gateway = createGateway({
    ...options,
    visitor: (request) =>
      visitorAt(addresses.get(request), visitorHeader && request.headers.get(visitorHeader)),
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
