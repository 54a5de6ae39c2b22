import { SidelongError } from '../../common/failure.ts';
import { httpUrl } from '../../common/url.ts';
import type { Host } from '../../session/host.ts';

export async function mayRead(host: Host, url: string): Promise<boolean> {
  // A `blob:` document belongs to the site that made it.
  const origin = httpUrl(url.replace(/^blob:/, ''))?.origin;
  return !origin || !(await host.settings.read()).neverRead.includes(origin);
}

/** The one check of the switch "Never read this site". */
export async function assertReadable(host: Host, url: string): Promise<void> {
  if (await mayRead(host, url)) return;
  throw new SidelongError('never_read', 'This site is not read: “Never read this site” is on in Settings.');
}
