import type { CatalogModel } from '../catalog-model.ts';
import { findProvider } from '../providers.ts';

/** The list that ships in the build. Free and local providers have none: theirs change too often, or are the user's. */
export async function shippedCatalog(provider: string): Promise<CatalogModel[]> {
  if (!findProvider(provider)?.catalog) return [];
  const listed: (CatalogModel & { until?: string })[] = (await import(`./${provider}.generated.ts`)).models;
  // A build outlasts some of its models.
  return listed.flatMap(({ until, ...model }) => (until && Date.parse(until) <= Date.now() ? [] : model));
}
