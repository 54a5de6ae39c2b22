import { ownerOf } from '../../base/site.ts';

/** The shelf shared by tabs with no HTTP origin. */
export const OTHER_SHELF = 'other';

export function shelfOf(url: string): string {
  return ownerOf(url)?.origin ?? OTHER_SHELF;
}
