import type { CatalogModel } from '../catalog-model.ts';

const words = (text: string): string[] => text.toLowerCase().match(/\p{L}+|\d+/gu) ?? [];

/** The models whose name or id holds every word of the query. Punctuation does not matter: "gpt5" finds "GPT-5". */
export function searchModels(models: CatalogModel[], query: string): CatalogModel[] {
  const wanted = query.split(/\s+/).map((term) => words(term).join(''));
  return models.filter(({ id, name }) => {
    const text = `${words(id).join('')} ${words(name).join('')}`;
    return wanted.every((term) => text.includes(term));
  });
}

/** The likeliest successor of a model that is gone. A shared name counts for more than a shared number. */
export function closestModel(models: CatalogModel[], id: string): CatalogModel | undefined {
  const wanted = new Set(words(id));
  const score = (model: CatalogModel): number =>
    words(model.id).reduce((sum, word) => sum + (wanted.has(word) ? (/\d/.test(word) ? 1 : 3) : -0.1), 0);
  return models.toSorted((a, b) => score(b) - score(a))[0];
}
