import { isRendered } from '../locate/geometry.ts';
import { selectAll } from '../locate/selectors.ts';
import { isTag, lineage } from '../locate/tree.ts';
import { canScroll } from '../primitives/dom/scroll.ts';
import type { List } from './protocol.ts';
import { areTwins, columnOf } from './rows.ts';
import { attributesOf, classesOf, HEADINGS, textElements, textIn } from './traits.ts';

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

/** The shortest selector that takes in nothing outside `within`, by way of one of its ancestors if need be. */
function narrowed(selector: string, within: Element): string | undefined {
  const prefixes = ['', ...lineage(within).map((each) => `${landmarkOf(each)} `)];
  return prefixes
    .map((prefix) => prefix + selector)
    .find((each) => {
      const matches = selectAll(document, each);
      return matches.length > 0 && matches.every((match) => within.contains(match));
    });
}

function siblingsLike(element: Element): Element[] {
  const siblings = [...(element.parentElement?.children ?? [])];
  const alike = (other: Element): boolean => areTwins(other, element) || kindOf(other) === kindOf(element);
  return siblings.filter((other) => alike(other) && isRendered(other));
}

/** Cells repeat too, so a row or a box with several parts is preferred to the thing that was pointed at. */
function itemAround(element: Element): Element | undefined {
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
  if (selectAll(item, kind).length === 1) return kind;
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
  const texts = isTag(item, 'tr') ? [...item.cells].filter(textIn) : textElements(item);
  const parts = texts.filter(
    (part) => !part.closest('button') && !texts.some((outer) => outer !== part && outer.contains(part)),
  );
  const fields: Field[] = parts.map((part) => ({
    name: fieldName(part),
    selector: pathTo(part, item),
    sample: textIn(part),
  }));
  const link = item.matches('a[href]') ? item : selectAll(item, 'a[href]')[0];
  if (link && isTag(link, 'a')) {
    fields.push({
      name: 'url',
      selector: link === item ? ':scope' : 'a[href]',
      attribute: 'href',
      sample: link.href,
    });
  }
  return fields;
}

/** The list that an element is an item of, or part of one, with the fields that its items have. */
export function listAround(element: Element): List | undefined {
  const item = itemAround(element);
  const parent = item?.parentElement;
  if (!item || !parent) return undefined;
  const items = siblingsLike(item);
  const selector = narrowed(`${landmarkOf(parent)} > ${kindOf(item)}`, parent.parentElement ?? parent);
  const all = [item, ...items.slice(0, SAMPLED_ITEMS)].flatMap(fieldsOf);
  const distinct = all.filter(
    (field, at) =>
      all.findIndex((one) => one.selector === field.selector && one.attribute === field.attribute) === at,
  );
  const fields = distinct.slice(0, MAX_FIELDS).map((field, at) => {
    const before = distinct.slice(0, at).filter(({ name }) => name === field.name).length;
    return before ? { ...field, name: `${field.name}_${before + 1}` } : field;
  });
  if (!selector || !fields.length) return undefined;
  const box = lineage(parent).find((each) => !isTag(each, 'body', 'html') && canScroll(each, 'y'));
  return {
    item: selector,
    fields,
    count: items.length,
    scroller: box && narrowed(landmarkOf(box), box),
    scroll_by: Math.max(Math.min(Math.round((box?.clientHeight ?? innerHeight) * 0.8), MAX_SCROLL_PX), 20),
  };
}
