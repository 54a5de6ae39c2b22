import type { ModelInfo } from './model.ts';

/** A model in a list. Each fact but the id and the name is absent when unknown. */
export type CatalogModel = Pick<ModelInfo, 'id' | 'name'> &
  Partial<Omit<ModelInfo, 'provider' | 'maxImageBytes'>>;

/** The models that a provider is known to have, without asking it. */
export type CatalogSource = (provider: string) => Promise<CatalogModel[]>;

/** `facts` on top of `base`, where an unknown fact does not erase a known one. */
export function withFacts(base: CatalogModel, facts: Partial<CatalogModel>): CatalogModel {
  return { ...base, ...Object.fromEntries(Object.entries(facts).filter(([, value]) => value !== undefined)) };
}

/** The provider's own list says which models exist. The known list adds the facts that it leaves out. */
export function mergeCatalogs(known: CatalogModel[], live: CatalogModel[] | undefined): CatalogModel[] {
  if (!live?.length) return known;
  const byId = new Map(known.map((model) => [model.id, model]));
  return live.map((model) => {
    const base = byId.get(model.id);
    return base ? withFacts(base, { ...model, name: base.name }) : model;
  });
}
