import { SidelongError } from '../../../base/failure.ts';
import { jsonBytes } from '../../../base/json.ts';
import { isLoading } from '../../../page/busy.ts';
import { readValue } from '../../../page/extract.ts';
import { enterFrames } from '../../../page/frames.ts';
import { boxOf, isRendered, isVisible } from '../../../page/geometry.ts';
import { findList } from '../../../page/locate/find-list.ts';
import { DEFAULT_SELECTOR, locateScope, notFound, passesFilter } from '../../../page/locate/locate.ts';
import { refOf } from '../../../page/refs.ts';
import { selectAll, selectPreferred, splitSelector } from '../../../page/selectors.ts';
import { cellsAcross } from '../../../page/table-grid.ts';
import { clip, shownText, textOf } from '../../../page/text.ts';
import { isTag } from '../../../page/tree.ts';
import type { Args } from '../primitives/catalog.ts';
import type { Value } from '../primitives/protocol.ts';
import { identify, measure } from './facts.ts';
import { resolveUrl } from './forms.ts';
import { exposure } from './locator-reads.ts';

const MAX_SECTION_CHARS = 300;
const MAX_ITEMS = 500;
const MAX_FIELD_CHARS = 5000;
const MAX_EXTRACT_BYTES = 1_000_000;

function withinBytes(maxBytes: number, result: Value): Value {
  const bytes = jsonBytes(result);
  if (bytes <= maxBytes) return result;
  throw new SidelongError(
    'payload_too_large',
    `The result has ${bytes} bytes, over ${maxBytes}. Narrow the selector.`,
  );
}

function matching(args: Args<'dom.observe.visible'>): Element[] {
  return selectAll(enterFrames(args.frame), args.selector || DEFAULT_SELECTOR).filter((each) =>
    passesFilter(each, args),
  );
}

function read(element: Element, attribute: string): string | null {
  const value = readValue(element, attribute === 'text' ? { property: 'text' } : { attribute });
  return typeof value === 'string' ? value : null;
}

export function observeVisible(args: Args<'dom.observe.visible'>): Value {
  const visible = matching(args).filter(isVisible);
  const matches = visible.slice(0, args.max_matches).map((each) => ({ ...measure(each), ...exposure(each) }));
  const truncated = visible.length > matches.length;
  return withinBytes(args.max_payload_bytes, { matches, match_count: matches.length, truncated });
}

export function observeAttributes(args: Args<'dom.observe.attributes'>): Value {
  const all = matching(args);
  const matches = all.slice(0, args.max_matches).map((each) => ({
    tag_name: each.localName,
    attributes: Object.fromEntries(args.attributes.map((name) => [name, read(each, name)])),
    visible: isVisible(each),
  }));
  return withinBytes(args.max_payload_bytes, {
    matches,
    match_count: matches.length,
    visible_count: matches.filter(({ visible }) => visible).length,
    truncated: all.length > matches.length,
  });
}

export function listSections(args: Args<'dom.list_sections'>): Value {
  const root = enterFrames(args.frame);
  const all = selectAll(root, args.selector).filter((each) => isRendered(each) && passesFilter(each, args));
  const sections = all.slice(0, args.max_sections).map((section, index) => {
    const [heading] = selectAll(section, args.heading_selector);
    const { top, bottom, height } = boxOf(section);
    return {
      index,
      heading: clip(
        heading ? textOf(heading) : (section.getAttribute('aria-label') ?? ''),
        args.max_heading_length,
      ),
      text: clip(shownText(section, MAX_SECTION_CHARS), MAX_SECTION_CHARS),
      scroll_y: Math.round(section.getBoundingClientRect().top + (root.defaultView?.scrollY ?? 0)),
      top,
      bottom,
      height,
      visible: isVisible(section),
      item_count: selectAll(section, args.item_selector).length,
    };
  });
  return { sections, section_count: sections.length, truncated: all.length > sections.length };
}

export function snapshotText({ selector, frame, max_chars }: Args<'dom.snapshot_text'>): Value {
  const [root] = selectPreferred(enterFrames(frame), selector);
  if (!root) throw notFound({ selector });
  const text = shownText(root, max_chars);
  return { text: text.slice(0, max_chars).toWellFormed(), truncated: text.length > max_chars };
}

/** In a row, "the third cell" means the third column, whatever spans rows or columns before it. */
function partsOf(item: Element, selector: string): Element[] {
  const [, place, inside] = /^(?::scope ?> ?)?(?:t[dh])?:nth-child\((\d+)\)( .+)?$/.exec(selector) ?? [];
  if (!place || !isTag(item, 'tr')) return selector === ':scope' ? [item] : selectAll(item, selector);
  const cell = cellsAcross(item)[Number(place) - 1];
  return cell ? (inside ? selectAll(cell, `:scope${inside}`) : [cell]) : [];
}

const ids = new WeakMap<Element, number>();
let lastId = 0;

/** Tells an item from its equal, from one look to the next: by its node, or else by where it stands in the list. */
function placeOf(item: Element, scroller?: Element): Value {
  const { top, left, height } = item.getBoundingClientRect();
  const start = scroller ? scroller.getBoundingClientRect().top - scroller.scrollTop : -scrollY;
  ids.set(item, ids.get(item) ?? ++lastId);
  return { node: ids.get(item), top: top - start, left, height };
}

function extractField(item: Element, field: Args<'browser.extract_elements'>['fields'][number]): string {
  const sources = splitSelector(field.selector).flatMap((part) => partsOf(item, part));
  for (const source of sources) {
    for (const attribute of field.attributes ?? [field.attribute ?? 'text']) {
      const value = read(source, attribute)?.trim();
      if (!value) continue;
      const isUrl = attribute === 'href' || attribute === 'src';
      return clip((isUrl && resolveUrl(value, source)) || value, MAX_FIELD_CHARS);
    }
  }
  return '';
}

export function extractElements({
  item_selector,
  fields,
  scope,
  taught,
}: Args<'browser.extract_elements'>): Value {
  const { match, root } = scope ? locateScope(scope, item_selector) : { match: undefined, root: document };
  const list = taught && findList(item_selector, fields, taught);
  const valueIn = (item: Element, field: (typeof fields)[number]): string => {
    if (!list) return extractField(item, field);
    const part = list.partOf(item, field);
    return part ? extractField(part, { ...field, selector: ':scope' }) : '';
  };
  const visible = (list?.items ?? selectAll(root, item_selector)).filter(isVisible);
  const rows = visible
    .slice(0, MAX_ITEMS)
    .map((item) => ({
      item,
      row: Object.fromEntries(fields.map((field) => [field.name, valueIn(item, field)])),
    }))
    .filter(({ row }) => Object.values(row).some(Boolean))
    // A selector may match both an item and its wrapper.
    .filter(
      ({ item, row }, at, all) =>
        !all[at - 1]?.item.contains(item) || JSON.stringify(all[at - 1]?.row) !== JSON.stringify(row),
    );
  const items = rows.map(({ row }) => row);
  const result = {
    items,
    item_count: items.length,
    truncated: visible.length > MAX_ITEMS,
    scope: match ? identify(match) : null,
    ...(list?.scroller && { scroller: refOf(list.scroller) }),
    ...(list && { places: rows.map(({ item }) => placeOf(item, list.scroller)), busy: isLoading() }),
    url: location.href,
  };
  return withinBytes(MAX_EXTRACT_BYTES, result);
}
