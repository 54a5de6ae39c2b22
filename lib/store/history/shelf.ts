import { httpUrl } from '../../base/url.ts';

/** The shelf shared by tabs with no HTTP origin. */
export const OTHER_SHELF = 'other';

export function shelfOf(url: string): string {
  return httpUrl(url)?.origin ?? OTHER_SHELF;
}
