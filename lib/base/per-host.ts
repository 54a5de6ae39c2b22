import type { Host } from '../host/host.ts';

/** One value for each host, made on first use: the state of a feature that loads lazily. */
export function perHost<T extends object>(create: (host: Host) => T): (host: Host) => T {
  const values = new WeakMap<Host, T>();
  return (host) => {
    const value = values.get(host) ?? create(host);
    values.set(host, value);
    return value;
  };
}
