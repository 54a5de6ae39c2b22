import { search as searchPassages } from '../../../base/search/search.ts';
import { terms } from '../../../base/search/terms.ts';

/** The items that match `query`, best first. */
export function searchBy<Item>(items: Item[], textOf: (item: Item) => string, query: string): Item[] {
  const passages = items.map((item) => ({ markdown: textOf(item) }));
  return searchPassages(passages, terms(query)).flatMap(({ index }) => items[index] ?? []);
}

/** A word of the name counts for more than one of the description. */
export function search<Item extends { name: string; description?: string }>(
  items: Item[],
  query: string,
): Item[] {
  const textOf = ({ name, description = '' }: Item): string =>
    `${`${name.replace(/([a-z])([A-Z])/g, '$1 $2')} `.repeat(3)}${description}`;
  return searchBy(items, textOf, query);
}
