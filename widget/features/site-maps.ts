import { givenMap } from '../../lib/features/site-maps/actions/given-map.ts';
import { SiteActions } from '../../lib/features/site-maps/actions/site-actions.ts';
import { extractRecords } from '../../lib/features/site-maps/state/extract.ts';
import type { SiteAccess } from '../../lib/features/site-maps/tools/site-access.ts';

let last: { given: string; access: SiteAccess } | undefined;

/** Site actions from the `map` option. An equal map keeps what was fetched, and the state for diffs. */
export function openSiteMap(map: object | string): SiteAccess {
  const given = JSON.stringify(map);
  if (last?.given !== given) {
    const source = givenMap(map, document.baseURI, (problem) => console.warn(`Sidelong: ${problem}`));
    const extract: SiteAccess['extract'] = async (_, extractors) => extractRecords(document, extractors);
    last = { given, access: { actions: new SiteActions(source), extract } };
  }
  return last.access;
}
