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
