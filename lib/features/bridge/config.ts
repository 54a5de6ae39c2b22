import * as z from 'zod/mini';
import { SidelongError } from '../../base/failure.ts';
import type { Host } from '../../host/host.ts';
import { versionedRecord } from '../../store/versions.ts';
import { assertToken } from './pairing.ts';
import { bridgeUrl, DEFAULT_PORT, LOOPBACK_HOSTS, SOCKET_PATH } from './protocol.ts';

/** The store's key for the settings, and the token's name among the saved keys, which views and logs never get. */
export const BRIDGE_KEY = 'bridge';

const storedSchema = z.object({
  url: z._default(z.string(), bridgeUrl(DEFAULT_PORT)),
  enabled: z._default(z.boolean(), false),
});

const record = versionedRecord({
  key: BRIDGE_KEY,
  version: 1,
  holds: 'bridge settings',
  schema: storedSchema,
  empty: storedSchema.parse({}),
});

export type BridgeConfig = z.infer<typeof storedSchema> & { token?: string };

export function loopbackUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol === 'ws:' && LOOPBACK_HOSTS.includes(url.hostname)) {
    // The name also means ::1, where another program could take the same port and relay the pairing.
    return new URL(`ws://127.0.0.1:${url.port}${url.pathname === '/' ? SOCKET_PATH : url.pathname}`);
  }
  throw new SidelongError(
    'invalid_input',
    `The bridge runs on this computer, at a URL such as ${bridgeUrl(DEFAULT_PORT)}.`,
  );
}

export async function readConfig(host: Host): Promise<BridgeConfig> {
  return { ...(await record.read(host.store)), token: await host.settings.key(BRIDGE_KEY) };
}

/** Turns the bridge on. An empty token keeps the saved one. */
export async function enableBridge(host: Host, address: string, token: string): Promise<void> {
  const url = loopbackUrl(address.trim()).href;
  const kept = token.trim() || ((await readConfig(host)).token ?? '');
  assertToken(kept);
  await record.change(host.store, () => ({ url, enabled: true }));
  await host.settings.saveKey(BRIDGE_KEY, kept);
}

export function disableBridge(host: Host): Promise<void> {
  return record.change(host.store, ({ url }) => ({ url, enabled: false }));
}
