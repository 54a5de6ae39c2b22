import { isRendered } from '../../../page/geometry.ts';
import {
  LINK,
  listsShaped,
  partsTagged,
  scrollerAround,
  textPartsOf,
} from '../../../page/locate/find-list.ts';
import { areTwins, columnOf } from '../../../page/locate/rows.ts';
import {
  attributesOf,
  classesOf,
  HEADINGS,
  sectionOf,
  selectEverywhere,
  textElements,
  textIn,
} from '../../../page/locate/traits.ts';
import { selectAll } from '../../../page/selectors.ts';
import { cellsAcross } from '../../../page/table-grid.ts';
import { isTag, lineage } from '../../../page/tree.ts';
import type { List } from './protocol.ts';

const MAX_FIELDS = 20;
const SAMPLED_ITEMS = 5;
const MAX_SCROLL_PX = 600;

type Field = List['fields'][number];

/** A tag with its first class that a person chose. */
function kindOf(element: Element): string {
  const [name] = classesOf(element);
  return CSS.escape(element.localName) + (name ? `.${CSS.escape(name)}` : '');
}

function landmarkOf(element: Element): string {
  const own = attributesOf(element);
  if (own['data-testid']) return `[data-testid=${JSON.stringify(own['data-testid'])}]`;
  return own.id ? `#${CSS.escape(own.id)}` : kindOf(element);
}

/** A selector that takes in nothing outside `within`, by way of one of its ancestors if it is only bare tags. */
function narrowed(selector: string, within: Element): string | undefined {
  const all = ['', ...lineage(within).map((each) => `${landmarkOf(each)} `)];
  const prefixes = [...all.filter((prefix) => /[.#[]/.test(prefix + selector)), ...all];
  return prefixes
    .map((prefix) => prefix + selector)
    .find((each) => {
      const matches = selectEverywhere(each);
      return matches.length > 0 && matches.every((match) => within.contains(match));
    });
}

function siblingsLike(element: Element): Element[] {
  const siblings = [...(element.parentElement?.children ?? [])];
  const alike = (other: Element): boolean => areTwins(other, element) || kindOf(other) === kindOf(element);
  return siblings.filter((other) => alike(other) && isRendered(other));
}

/** Cells repeat too, so a row or a box with several parts is preferred to the thing that was pointed at. */
export function itemAround(element: Element): Element | undefined {
  const repeated = lineage(element).filter(
    (each) => !isTag(each, 'td', 'th') && siblingsLike(each).length > 1,
  );
  const whole = (each: Element): boolean =>
    isTag(each, 'tr', 'li', 'article') || textElements(each).length > 1;
  return repeated.find(whole) ?? repeated[0];
}

function pathTo(part: Element, item: Element): string {
  if (part === item) return ':scope';
  const kind = kindOf(part);
  if (selectAll(item, kind).length === 1 || !item.contains(part)) return kind;
  const steps = lineage(part).slice(0, lineage(part).indexOf(item)).reverse();
  const place = (each: Element): number => [...(each.parentElement?.children ?? [])].indexOf(each) + 1;
  return [':scope', ...steps.map((each) => `${CSS.escape(each.localName)}:nth-child(${place(each)})`)].join(
    ' > ',
  );
}

function fieldName(part: Element): string {
  const name = columnOf(part) ?? (part.closest(HEADINGS) ? 'title' : (classesOf(part)[0] ?? 'text'));
  return name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '_');
}

function fieldsOf(item: Element): Field[] {
  const parts = textPartsOf(item);
  const fields = parts
    .filter(textIn)
    .slice(0, MAX_FIELDS)
    .map((part): Field => {
      const across = isTag(item, 'tr') ? cellsAcross(item) : parts;
      const alike: unknown[] = across.filter((each) => !each || each.localName === part.localName);
      const place = {
        tag: part.localName,
        column: columnOf(part),
        at: alike.indexOf(part),
        of: alike.length,
      };
      return { name: fieldName(part), selector: pathTo(part, item), sample: textIn(part), place };
    });
  const [link] = partsTagged(item, LINK);
  if (!link || !isTag(link, 'a')) return fields;
  const selector = link === item ? ':scope' : LINK;
  const place = { tag: LINK, at: 0, of: 1 };
  return [...fields, { name: 'url', selector, attribute: 'href', sample: link.href, place }];
}

/** A class names a field wherever it stands. Without one, its place does. */
function isSameField(one: Field, other: Field): boolean {
  if (one.selector.includes('.') || other.selector.includes('.')) return one.selector === other.selector;
  return one.place.tag === other.place.tag && one.place.at === other.place.at;
}

/** The fields that some of the items have, each with a name of its own. */
function fieldsIn(items: Element[]): Field[] {
  const ofEach = items.map(fieldsOf);
  const all = ofEach.flat();
  const distinct = all.filter((field, at) => all.findIndex((one) => isSameField(one, field)) === at);
  return distinct.slice(0, MAX_FIELDS).map((field, at) => {
    const before = distinct.slice(0, at).filter(({ name }) => name === field.name).length;
    const always = field.place.column || ofEach.every((own) => own.some((one) => isSameField(one, field)));
    return {
      ...field,
      name: before ? `${field.name}_${before + 1}` : field.name,
      place: { ...field.place, optional: always ? undefined : true },
    };
  });
}

/** A descendant outlives a new wrapper, so that is preferred where it takes in no more than the children. */
function itemSelector(item: Element, parent: Element): string | undefined {
  const kind = kindOf(item);
  const nested = selectAll(parent, kind).some((each) => each.parentElement !== parent);
  const plain = kind === 'div';
  return narrowed(`${landmarkOf(parent)}${nested || plain ? ' > ' : ' '}${kind}`, parent);
}

/** The list that an element is an item of, or part of one, with the fields that its items have. */
export function listAround(element: Element): List | undefined {
  const item = itemAround(element);
  const parent = item?.parentElement;
  if (!item || !parent) return undefined;
  const items = siblingsLike(item);
  const fields = fieldsIn([item, ...items.slice(0, SAMPLED_ITEMS)]);
  const shape = { tag: item.localName, section: sectionOf(parent) };
  const places = Object.fromEntries(fields.map(({ name, place }) => [name, place]));
  const alone = listsShaped({ ...shape, fields: places }).every((list) => list.includes(item));
  const selector =
    itemSelector(item, parent) ??
    narrowed(`${landmarkOf(parent)} > ${kindOf(item)}`, parent.parentElement ?? parent);
  if (!selector || !fields.length) return undefined;
  const height = Math.min(
    scrollerAround(item)?.clientHeight ?? innerHeight,
    item.ownerDocument.defaultView?.innerHeight ?? innerHeight,
  );
  return {
    item: selector,
    shape: { ...shape, alone },
    fields,
    count: items.length,
    scroll_by: Math.max(Math.min(Math.round(height * 0.8), MAX_SCROLL_PX), 20),
  };
}
