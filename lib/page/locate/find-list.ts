import { SidelongError } from '../../base/failure.ts';
import { canScroll, isRendered } from '../geometry.ts';
import { selectAll } from '../selectors.ts';
import { cellsAcross } from '../table-grid.ts';
import { frameAround, isTag, lineage } from '../tree.ts';
import { columnOf, columnsOf } from './rows.ts';
import type { FieldPlace, ListShape } from './target.ts';
import { sectionOf, selectEverywhere, textElements } from './traits.ts';

export const LINK = 'a[href]';

const SAMPLED_ITEMS = 20;

interface Field {
  name: string;
  selector: string;
}

export interface FoundList {
  items: Element[];
  /** What scrolls the list, unless that is the page. */
  scroller?: Element;
  partOf(item: Element, field: Field): Element | undefined;
}

/** The parts of an item that could be fields: a row's cells, or its outermost texts apart from buttons. */
export function textPartsOf(item: Element): Element[] {
  if (isTag(item, 'tr')) return cellsAcross(item).filter((cell) => cell !== undefined);
  const texts = new Set(textElements(item).filter((part) => !part.closest('button')));
  const isInner = (part: Element): boolean =>
    lineage(part).some((outer) => outer !== part && texts.has(outer) && outer.contains(part));
  return [...texts].filter((part) => !isInner(part));
}

export function partsTagged(item: Element, tag: string): Element[] {
  if (tag === LINK) return item.matches(LINK) ? [item] : selectAll(item, LINK).slice(0, 1);
  return textPartsOf(item).filter(({ localName }) => localName === tag);
}

/** A row's part at a place among those with the tag, where a wide cell takes up several. */
function partAt(item: Element, tag: string, at: number): Element | undefined {
  if (!isTag(item, 'tr') || tag === LINK) return partsTagged(item, tag)[at];
  return cellsAcross(item).filter((cell) => !cell || cell.localName === tag)[at];
}

function inColumn(item: Element, column: string): Element | undefined {
  if (isTag(item, 'tr')) {
    const cells = cellsAcross(item).filter((cell) => cell !== undefined);
    return cells[columnsOf(item, cells).indexOf(column)];
  }
  return textPartsOf(item).find((part) => columnOf(part) === column);
}

function hasPlace(item: Element, { tag, column, of }: FieldPlace): boolean {
  return column ? inColumn(item, column) !== undefined : partsTagged(item, tag).length === of;
}

/** The lists under the shape's heading in which most items have all the fields that the shape's always had. */
export function listsShaped({ tag, section, fields }: Omit<ListShape, 'alone'>): Element[][] {
  const places = Object.values(fields).filter(({ optional }) => !optional);
  const siblings = Map.groupBy(selectEverywhere(CSS.escape(tag)), (each) => each.parentElement);
  return [...siblings].flatMap(([parent, all]) => {
    const items = all.filter(isRendered);
    if (!parent || items.length < 2 || !places.length) return [];
    const sample = items.slice(0, SAMPLED_ITEMS);
    const fitting = sample.filter((item) => places.every((place) => hasPlace(item, place)));
    return fitting.length > sample.length / 2 && sectionOf(parent) === section ? [items] : [];
  });
}

export function scrollerAround(item: Element): Element | undefined {
  const box = lineage(item)
    .slice(1)
    .find((each) => !isTag(each, 'body', 'html') && canScroll(each, 'y'));
  return box ?? (frameAround(item) && item.ownerDocument.body);
}

/** How to read a field in these items: by its column, else by its class while that lasts, else by its place. */
function readerOf(
  items: Element[],
  { name, selector }: Field,
  place: FieldPlace,
  renamed: boolean,
): (item: Element) => Element | undefined {
  const { tag, column, at, optional } = place;
  const classed = !column && selector.includes('.');
  const byClass = (item: Element): Element | undefined =>
    selectAll(item, selector)[0] ??
    (isTag(item, 'tr') ? textPartsOf(item).find((cell) => cell.matches(selector)) : undefined);
  if (classed && (items.some(byClass) || (optional && !renamed))) return byClass;
  // Without its class, a field is known by its place only where the item has as many such parts as it had.
  const byPlace = (item: Element): Element | undefined =>
    column ? inColumn(item, column) : !classed || hasPlace(item, place) ? partAt(item, tag, at) : undefined;
  if (optional || !items.length || items.some(byPlace)) return byPlace;
  throw new SidelongError(
    'target_not_found',
    `The items of the list no longer have ${JSON.stringify(name)}.`,
  );
}

/** A selector of bare tags, such as `tbody tr`, says nothing once the page has a second list that it matches. */
function selectedBy(selector: string): Element[] {
  const items = selectEverywhere(selector).filter(isRendered);
  const lists = new Set(items.map((item) => item.closest('table, ul, ol')));
  return lists.size > 1 && !/[.#[]/.test(selector) ? [] : items;
}

/** A taught list, by its selector or else by its shape. Of several lists of that shape it takes none. */
export function findList(itemSelector: string, fields: Field[], shape: ListShape): FoundList {
  const selected = selectedBy(itemSelector);
  const [items = [], ...others] = selected.length || !shape.alone ? [selected] : listsShaped(shape);
  if (others.length) {
    throw new SidelongError(
      'target_ambiguous',
      `The page has ${others.length + 1} lists like the one taught.`,
    );
  }
  const places = new Map(Object.entries(shape.fields));
  const readers = new Map(
    fields.map((field) => {
      const place = places.get(field.name);
      return [field.name, place && readerOf(items, field, place, !selected.length)];
    }),
  );
  return {
    items,
    scroller: items[0] && scrollerAround(items[0]),
    partOf: (item, { name, selector }) => {
      const read = readers.get(name);
      return read ? read(item) : selectAll(item, selector)[0];
    },
  };
}
