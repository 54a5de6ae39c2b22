import type { CatalogModel } from '../catalog-model.ts';
import { findProvider } from '../providers.ts';

/** The list that ships in the build. Free and local providers have none: theirs change too often, or are the user's. */
export async function shippedCatalog(provider: string): Promise<CatalogModel[]> {
  return findProvider(provider)?.catalog ? (await import(`./${provider}.generated.ts`)).models : [];
}
