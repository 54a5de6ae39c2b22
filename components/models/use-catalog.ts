import { useMemo } from 'react';
import { type Failure, toFailure } from '../../lib/base/failure.ts';
import { type CatalogModel, mergeCatalogs } from '../../lib/models/catalog-model.ts';
import { useHostQuery } from '../view/use-host-query.ts';
import type { Draft } from './form/draft.ts';

export interface Catalog {
  models: CatalogModel[];
  loading: boolean;
  /** Why the provider's own list is missing. */
  problem?: Failure;
}

/** The known models at once, and the provider's own list over them when it arrives. */
export function useCatalog({ provider, baseUrl, workspace, key }: Draft): Catalog {
  const known = useHostQuery('models', 'models.known', provider);
  const live = useHostQuery('models', 'models.live', {
    place: { provider, baseUrl, workspace },
    key: key || undefined,
  });
  const listed = live.isPlaceholderData ? undefined : live.data;
  const models = useMemo(() => {
    const collator = new Intl.Collator(undefined, { numeric: true });
    return mergeCatalogs(known.data ?? [], listed).toSorted((a, b) => collator.compare(a.name, b.name));
  }, [known.data, listed]);
  return { models, loading: live.isFetching, problem: live.error ? toFailure(live.error) : undefined };
}
