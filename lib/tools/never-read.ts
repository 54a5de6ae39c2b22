import { SidelongError } from '../base/failure.ts';
import { httpUrl } from '../base/url.ts';
import type { PageContent } from '../features/reading/content/content.ts';
import type { Host } from '../host/host.ts';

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

/** A site that is never read is not read inside another site's page either. */
export async function withoutForbiddenFrames(host: Host, content: PageContent): Promise<PageContent> {
  const { neverRead } = await host.settings.read();
  const passages = content.passages.filter(({ frameOrigin = '' }) => !neverRead.includes(frameOrigin));
  if (passages.length === content.passages.length) return content;
  const gap = { code: 'never_read', message: 'A frame was left out, since its site is never read.' };
  return { ...content, passages, gaps: [...content.gaps, gap] };
}
