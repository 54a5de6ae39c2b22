import { compareText } from '../../../base/json.ts';
import { urlContains, urlMatches } from '../map/match.ts';
import { scopeOf, scopeRank } from '../map/paths.ts';
import type { Projection } from '../map/schema.ts';
import { SiteError } from '../map/site-error.ts';
import type { Action, PlacedMap } from '../map/site-map.ts';

interface Entry<Item> extends PlacedMap {
  item: Item;
}

/** What the maps of one site offer on one page. Private beats shared beats public. */
export class Catalog {
  /** Narrowest scope first, then by path, so that the order of upload never matters. */
  readonly maps: PlacedMap[];
  readonly #url: string;

  constructor(maps: PlacedMap[], url: string) {
    this.maps = maps.toSorted((a, b) => rankOf(a) - rankOf(b) || compareText(a.path, b.path));
    this.#url = url;
  }

  /** Those listed on this page, one for each name. */
  actions(): Action[] {
    return firstOfEachName(this.#listedActions());
  }

  projections(): Projection[] {
    return firstOfEachName(this.#listedProjections());
  }

  /** An action that is not listed on this page can still be called. */
  action(name: string): Entry<Action> | undefined {
    const code = 'site_action_ambiguous';
    return winner(this.#listedActions(), name, code) ?? winner(this.#allActions(), name, code);
  }

  projection(name: string): Projection | undefined {
    return winner(this.#listedProjections(), name, 'state_projection_ambiguous')?.item;
  }

  guidance(): string {
    return [...new Set(this.maps.map(({ map }) => map.guidance).filter(Boolean))].join('\n\n');
  }

  blocks(primitive: string): boolean {
    return (
      primitive === 'browser.run_javascript' &&
      this.maps.some(({ map }) => map.blockedPrimitives.includes(primitive))
    );
  }

  #allActions(): Entry<Action>[] {
    return this.maps.flatMap((placed) => placed.map.actions.map((item) => ({ ...placed, item })));
  }

  #listedActions(): Entry<Action>[] {
    return this.#allActions().filter(({ item }) => urlContains(this.#url, item.urlContains));
  }

  #listedProjections(): Entry<Projection>[] {
    return this.maps
      .flatMap((placed) => placed.map.projections.map((item) => ({ ...placed, item })))
      .filter(({ item }) => urlMatches(this.#url, item.scope?.url_matches));
  }
}

function rankOf({ path }: PlacedMap): number {
  return scopeRank(scopeOf(path));
}

function firstOfEachName<Item extends { name: string }>(entries: Entry<Item>[]): Item[] {
  const firsts = new Map<string, Item>();
  for (const { item } of entries) if (!firsts.has(item.name)) firsts.set(item.name, item);
  return [...firsts.values()];
}

function winner<Item extends { name: string }>(
  entries: Entry<Item>[],
  name: string,
  code: string,
): Entry<Item> | undefined {
  const [best, next] = entries.filter(({ item }) => item.name === name);
  if (!best || !next || rankOf(best) !== rankOf(next)) return best;
  throw new SiteError(code, `"${name}" is declared twice at the same rank. Rename or remove one.`, {
    maps: [best.path, next.path],
  });
}
