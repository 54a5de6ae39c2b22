import { httpUrl } from './url.ts';

// What counts as one site. Shelves, permissions and site memory all go by this.

/** The web address that a document belongs to. A `blob:` is that of the site that made it. */
export function ownerOf(url: string): URL | undefined {
  return httpUrl(url.replace(/^blob:/, ''));
}

/** The unit of trust. A page with no HTTP origin, such as a local file, stands alone. */
export function originOf(url: string): string {
  return ownerOf(url)?.origin ?? url.replace(/[?#].*/s, '').slice(0, 200);
}

/** The host name and each parent domain, most specific first. */
export function hostsFor(url: string): string[] {
  const labels = ownerOf(url)?.hostname.replace(/\.$/, '').split('.') ?? [];
  return labels.map((_, i) => labels.slice(i).join('.'));
}

/** Those that are the site's own: with and without `www`. Anyone may run another subdomain. */
export function ownHosts(url: string): string[] {
  const hosts = hostsFor(url);
  return hosts.slice(0, /^www\..*\./.test(hosts[0] ?? '') ? 2 : 1);
}

/**
 * The registered domain, such as `example.co.uk`, under any subdomain, scheme and port. A machine without one
 * (`localhost`, an IP address) goes by its name and port. The list of suffixes is large, and loads on first use.
 */
export async function domainOf(url: string): Promise<string | undefined> {
  const owner = ownerOf(url);
  if (!owner) return undefined;
  const { getDomain } = await import('tldts');
  return getDomain(owner.href, { allowPrivateDomains: true, validateHostname: false }) ?? owner.host;
}
