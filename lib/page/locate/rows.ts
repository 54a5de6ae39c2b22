import { isRendered } from '../geometry.ts';
import { selectAll } from '../selectors.ts';
import { columnStart } from '../table-grid.ts';
import { encloses, isTag, lineage } from '../tree.ts';
import type { Row } from './target.ts';
import {
  classesOf,
  fold,
  HEADINGS,
  hasOwnText,
  precedes,
  readingsOf,
  selectEverywhere,
  textElements,
  textIn,
} from './traits.ts';

const ROWS = 'tr, li, article, [role=row], [role=listitem], [role=option], [role=article], [role=treeitem]';
const CARD_LEVELS = 7;
const MAX_KEYS = 30;

/** Whether two elements look like the same part of two items. */
export function areTwins(one: Element, other: Element): boolean {
  return one !== other && one.localName === other.localName && one.classList[0] === other.classList[0];
}

export function twinsIn(root: Element, element: Element): Element[] {
  return selectAll(root, CSS.escape(element.localName)).filter((each) => areTwins(each, element));
}

/** The header over each of a row's cells. One that spans columns, or stands twice, names none. */
export function columnsOf(row: HTMLTableRowElement, cells = [...row.cells]): (string | undefined)[] {
  const head = row.closest('table')?.tHead?.rows[0];
  if (!head) return [];
  const names = Array.from(head.cells, (cell) => (cell.colSpan === 1 ? textIn(cell) : ''));
  const starts = Array.from(head.cells, columnStart);
  return cells.map(columnStart).map((start) => {
    const name = names[starts.indexOf(start)];
    return name && names.indexOf(name) === names.lastIndexOf(name) ? name : undefined;
  });
}

function gridColumnOf(element: Element): string | undefined {
  const index = Number(element.closest('[role=gridcell], [role=cell]')?.ariaColIndex);
  const header = element
    .closest('[role=grid], [role=treegrid], [role=table]')
    ?.querySelector(`[role=columnheader][aria-colindex="${index}"]`);
  return (header && textIn(header)) || undefined;
}

export function columnOf(element: Element): string | undefined {
  const cell = element.closest<HTMLTableCellElement>('td, th');
  const row = cell?.closest('tr');
  return (cell && row && columnsOf(row)[cell.cellIndex]) || gridColumnOf(element);
}

export function markedRow(element: Element): Element | undefined {
  return lineage(element).find((each) => each.matches(ROWS));
}

/** The smallest box that holds both a text and an element. */
function boxOfBoth(key: Element, element: Element): Element | undefined {
  return lineage(element).find((each) => encloses(each, key));
}

/** The item of both, where that is beyond doubt: it is marked up, or the element is the text itself. */
function plainlySharedItem(key: Element, element: Element): Element | undefined {
  if (!encloses(key, element)) return markedRow(key);
  return markedRow(key) ?? rowAround(key) ?? key.parentElement ?? key;
}

/** Which of the texts like it in a box the key is, if there are others. */
function placeIn(box: Element, key: Element): Row['place'] {
  const twins = twinsIn(box, key);
  const at = twins.filter((twin) => precedes(twin, key)).length;
  return twins.length ? { at, of: twins.length + 1 } : undefined;
}

/**
 * Whether a text and an element belong to one item. Where markup does not say, no part may repeat between them,
 * except that the text may have the `place` among its like that it had when it was taught.
 */
export function shareRow(key: Element, element: Element, place?: Row['place']): boolean {
  if (markedRow(key) !== markedRow(element)) return false;
  const item = plainlySharedItem(key, element);
  if (item) return !place || (placeIn(item, key)?.at ?? 0) === place.at;
  const around = boxOfBoth(key, element);
  if (!around || isTag(around, 'body', 'html', 'main')) return false;
  // A nearer text of that kind would be the element's own, and this one a neighbour's. Asked first, since for a
  // neighbour `around` is the whole list.
  if (lineage(element).find((box) => box === around || twinsIn(box, key).length > 0) !== around) return false;
  const now = placeIn(around, key);
  if (now?.at !== place?.at || now?.of !== place?.of) return false;
  return !twinsIn(around, element).some((each) => textIn(each) === textIn(element));
}

/** The elements that show a row's text. */
export function keysOf({ text, tag, column, kind = '' }: Row): Element[] {
  const wanted = fold(text);
  const [word = ''] = wanted.split(' ');
  const all = selectEverywhere(CSS.escape(tag));
  const ofKind = all.filter((each) => each.classList.contains(kind));
  return (ofKind.length ? ofKind : all).filter(
    (each) =>
      hasOwnText(each) &&
      each.textContent.toLowerCase().includes(word) &&
      isRendered(each) &&
      readingsOf(each).some((reading) => fold(reading) === wanted) &&
      (!column || columnOf(each) === column),
  );
}

/** The item that an element is part of: a marked row, or a box beside others that hold a lookalike. */
export function rowAround(element: Element): Element | undefined {
  const text = textIn(element);
  // Any page has many boxes without a class, so those must also repeat the element's words.
  const holdsLike = (other: Element, box: Element): boolean =>
    box.classList.length
      ? box === element || twinsIn(other, element).length > 0
      : isTag(box, 'div') && text !== '' && twinsIn(other, element).some((each) => textIn(each) === text);
  const repeats = (box: Element): boolean =>
    [...(box.parentElement?.children ?? [])].some((other) => areTwins(other, box) && holdsLike(other, box));
  const hasOtherText = (box: Element): boolean => box !== element && textIn(box) !== text;
  const boxes = lineage(element).slice(0, CARD_LEVELS).filter(repeats);
  return markedRow(element) ?? boxes.find(hasOtherText) ?? boxes[0];
}

/** A title names an item better than a number or a button does. */
function rank(key: Element, element: Element): number {
  if (!/\p{L}/u.test(key.textContent)) return 3;
  if (key.closest('button, [role=button]') && element.contains(key)) return 2;
  return key.closest(`${HEADINGS}, th`) ? 0 : 1;
}

function kindOf(key: Element, item: Element): string | undefined {
  const items = [...(item.parentElement?.children ?? [])].filter((each) => each.localName === item.localName);
  const selector = (kind: string): string => `${CSS.escape(key.localName)}.${CSS.escape(kind)}`;
  return classesOf(key).find((kind) => items.every((each) => each.querySelector(selector(kind))));
}

/** The text that tells the element's item from all others, if there is one. */
export function rowOf(element: Element): { row: Row; key: Element } | undefined {
  const item = rowAround(element);
  if (!item) return undefined;
  const rows = textElements(item)
    .slice(0, MAX_KEYS)
    .sort((a, b) => rank(a, element) - rank(b, element))
    .map((key) => {
      const inside = encloses(element, key) || undefined;
      const column = columnOf(key);
      const box = plainlySharedItem(key, element) ?? boxOfBoth(key, element);
      const place = box && !column ? placeIn(box, key) : undefined;
      return {
        key,
        row: { text: textIn(key), tag: key.localName, column, kind: kindOf(key, item), inside, place },
      };
    })
    .filter(({ key, row }) => shareRow(key, element, row.place));
  return rows.find(({ row }) => keysOf(row).length === 1) ?? rows[0];
}
