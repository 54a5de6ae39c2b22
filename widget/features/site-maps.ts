import type { SiteSource } from '../../lib/features/site-maps/actions/site-source.ts';
import { type MapAdapters, siteMaps } from '../../lib/features/site-maps/feature.ts';
import { WORKSPACE_TOPIC } from '../../lib/features/site-maps/tools/site-access.ts';
import type { Feature } from '../../lib/host/feature.ts';
import type { Host } from '../../lib/host/host.ts';
import type { WidgetContext } from './context.ts';

/** Site actions from the `map` option. */
export function pageSiteMaps(
  host: Host,
  { options, onChange, session, open, lifetime }: WidgetContext,
): Feature {
  // An equal map keeps what was fetched, and the state for diffs.
  let last: { given: string; source: SiteSource } | undefined;
  async function source(): Promise<SiteSource> {
    const { givenMap } = await import('../../lib/features/site-maps/actions/given-map.ts');
    const { map = {} } = options();
    const given = JSON.stringify(map);
    if (last?.given !== given)
      last = {
        given,
        source: givenMap(map, document.baseURI, (problem) => console.warn(`Sidelong: ${problem}`)),
      };
    return last.source;
  }
  const extract: MapAdapters['extract'] = async (_, extractors) =>
    (await import('../../lib/page/extract.ts')).extractRecords(document, extractors);

  onChange(
    ({ map }) => map,
    () => void host.changed(WORKSPACE_TOPIC),
  );
  if (options().publishActions) {
    void import('./publish-actions.ts').then(async ({ publishActions }) =>
      publishActions(await session, open, lifetime),
    );
  }
  return {
    ...siteMaps(host, { source, extract, endsAtPageLoad: true }),
    enabled: () => Boolean(options().map),
  };
}
