import { isControl, roleOf, takesValue } from '../../../page/accessibility.ts';
import { canScroll, isRendered } from '../../../page/geometry.ts';
import { isSealed, isSecretField } from '../../../page/off-limits.ts';
import { collapse, shownText } from '../../../page/text.ts';
import { isElement, isHtml, isTag, shownChildren } from '../../../page/tree.ts';
import {
  flowsInline,
  isLegible,
  lookAt,
  type Surroundings,
  surroundingsOf,
} from '../../../page/visibility.ts';
import { inputOfEditor } from './code-editors.ts';
import { isIcon, mayAct } from './icons.ts';

/** One line of a snapshot, not yet put into words: naming is the costly part, and most lines are cut. */
export interface Entry {
  kind:
    | 'control'
    | 'clickable'
    | 'icon'
    | 'scrollable'
    | 'group'
    | 'row'
    | 'cell'
    | 'heading'
    | 'text'
    | 'frame'
    | 'drawing';
  element: Element;
  depth: number;
  /** A text's words, or those that a row, a cell or a clickable element has taken in. */
  text?: string;
}

/** What an element's ancestors mean for it. */
interface Place {
  depth: number;
  cursor: string;
  around: Surroundings;
  /** Its text is already on the line of a control or a heading. */
  named?: boolean;
  /** Its icons only adorn that line. */
  adorned?: boolean;
  inItem?: boolean;
  /** It is transparent, like the buttons that a row shows under the pointer. */
  faint?: boolean;
}

const GROUP_ROLES =
  /^(?:dialog|alertdialog|alert|form|search|navigation|menu|menubar|listbox|tablist|radiogroup|tree|grid|treegrid)$/;
/** These may hold controls of their own. Inside any other, there is only its label. */
const HOLDS_CONTROLS = /^(?:treeitem|option|menuitem|tab|link|button|combobox)$/;
const HOLDS_ICONS = /^(?:treeitem|option|tab)$/;
const NESTING = /^(?:group|scrollable|row|cell|clickable|drawing)$/;
const ITEM = 'li, article, tr, [role=listitem], [role=row]';
const MAX_ELEMENTS = 60_000;
const MAX_TAKEN_CHARS = 200;
const MAX_ROW_CHARS = 600;
const MAX_ITEM_ENTRIES = 12;
const MIN_DRAWING_PX = 150;

/** A `div` that scripts have made into a button. */
function looksClickable(element: Element, style: CSSStyleDeclaration, parentCursor: string): boolean {
  if (isTag(element, 'body') || (isTag(element, 'label') && element.control)) return false;
  if (style.cursor !== parentCursor && /^(?:pointer|grab|move|crosshair)$/.test(style.cursor)) return true;
  return element.matches('[onclick], [ondblclick], [onmousedown], [draggable=true], [tabindex="0"]');
}

/** Not a row of a table that only lays out the page. */
function isDataRow(element: Element): boolean {
  if (!isTag(element, 'tr')) return element.matches('[role=row]');
  return element.textContent.length < MAX_ROW_CHARS * 10 && !element.querySelector('table, h1, h2, h3');
}

function kindOf(element: Element, style: CSSStyleDeclaration, place: Place): Entry['kind'] | undefined {
  const role = roleOf(element);
  if (role === 'iframe') return 'frame';
  if (element.matches('[role=combobox] [role=textbox][aria-readonly=true]')) return undefined;
  if (isControl(element) || element.editContext) return 'control';
  if (!place.adorned && isIcon(element)) return 'icon';
  if (place.faint) return undefined;
  if (role === 'heading') return place.named ? undefined : 'heading';
  const overflows = style.overflow !== 'visible' && !isTag(element, 'body');
  if (overflows && (canScroll(element, 'y') || canScroll(element, 'x'))) return 'scrollable';
  if (GROUP_ROLES.test(role)) return 'group';
  if (place.named) return undefined;
  if (isDataRow(element)) return 'row';
  if (element.matches('[role=gridcell], [role=cell]:not(td), [role=columnheader]:not(th)')) return 'cell';
  if (element.matches('canvas, svg') && Math.min(element.clientWidth, element.clientHeight) >= MIN_DRAWING_PX)
    return 'drawing';
  return looksClickable(element, style, place.cursor) ? 'clickable' : undefined;
}

const areAlike = (one: Element, other: Element | null): boolean =>
  one.localName === other?.localName && [0, 1].every((at) => one.classList[at] === other.classList[at]);

function isItem(element: Element): boolean {
  if (element.matches(ITEM)) return true;
  const siblings = [element.previousElementSibling, element.nextElementSibling];
  return isTag(element, 'div', 'section') && siblings.some((other) => areAlike(element, other));
}

/** Whether the field itself shows, and not only a label or a widget that stands in for it. */
function showsItself(field: Element): boolean {
  const { width, height } = field.getBoundingClientRect();
  return Math.min(width, height) > 2 && isRendered(field) && getComputedStyle(field).opacity !== '0';
}

/** A styled checkbox, or a button for files, hides the real field behind its label. */
function hidesBehindLabel(field: Element): field is HTMLInputElement {
  return (
    isTag(field, 'input') &&
    /^(?:checkbox|radio|file)$/.test(field.type) &&
    [...(field.labels ?? [])].some(isRendered) &&
    !showsItself(field)
  );
}

/** A grid that draws only the rows in view keeps them in any order. */
function inShownOrder(element: Element): Node[] {
  const children = shownChildren(element);
  const place = (node: Node): number => Number(isElement(node) && node.ariaRowIndex);
  return element.firstElementChild?.ariaRowIndex ? children.sort((a, b) => place(a) - place(b)) : children;
}

class Walk {
  readonly entries: Entry[] = [];
  #visited = 0;
  #run: Entry | undefined;

  #add(kind: Entry['kind'], element: Element, depth: number): Entry {
    const entry = { kind, element, depth };
    this.#run = undefined;
    this.entries.push(entry);
    return entry;
  }

  #addText(text: string, element: Element, depth: number): void {
    if (this.#run) this.#run.text += text;
    else if (text.trim()) this.#run = Object.assign(this.#add('text', element, depth), { text });
  }

  /** Removes the plain texts from `start` on, and gives them. */
  #takeTexts(start: number): string[] {
    const inner = this.entries.splice(start);
    this.entries.push(...inner.filter(({ kind }) => kind !== 'text'));
    this.#run = undefined;
    return inner.flatMap(({ kind, text = '' }) => (kind === 'text' ? collapse(text) : []));
  }

  /** Puts what a clickable element or a cell says on its own line, and drops a mere wrapper. */
  #gather(entry: Entry, start: number, isPlain: boolean): void {
    const inner = this.entries.slice(start);
    const texts = inner.filter(({ kind }) => kind === 'text');
    const [first, second] = texts;
    const words = texts.map(({ text = '' }) => collapse(text)).join(' | ');
    // The options of a list often get their pointer from the list.
    const isList =
      first &&
      second &&
      first.element.matches('li, [class]') &&
      texts.every(({ element }) => areAlike(element, first.element));
    // Dialogs and panels take the focus too.
    const isPanel =
      entry.kind === 'clickable' && isPlain && inner.filter(({ kind }) => kind === 'control').length > 1;
    if (!isPanel) {
      if (words.length <= MAX_TAKEN_CHARS && !isList) this.#takeTexts(start);
      entry.text = words;
      // One word and one picture make one button.
      const icon = inner.length === 2 && texts.length === 1 && inner.find(({ kind }) => kind === 'icon');
      if (icon && entry.kind === 'clickable' && !mayAct(icon.element))
        this.entries.splice(this.entries.lastIndexOf(icon), 1);
      if (words || !inner.length || entry.element.matches('[draggable=true]')) return;
    }
    if (entry.kind === 'clickable' && inner.length === 1 && inner[0]?.kind === 'icon') this.entries.pop();
    else {
      this.entries.splice(start - 1, 1);
      for (const each of inner) each.depth--;
    }
  }

  /** Sets an item's later lines in under its first, so that its controls are not taken for the next item's. */
  #indentItem(start: number): void {
    if (this.entries.length - start > MAX_ITEM_ENTRIES) return;
    const [first, ...rest] = this.entries.slice(start);
    if (!first || isField(first) || [first, ...rest].every(({ kind }) => kind === 'text')) return;
    if (rest.some(({ depth }) => depth === first.depth)) for (const each of rest) each.depth++;
  }

  #visitCells(row: Entry, inside: Place): void {
    const cells = [...row.element.children].map((cell) => {
      const start = this.entries.length;
      this.visit(cell, inside);
      const words = this.#takeTexts(start).join(' ');
      // A header that sorts still names its column.
      return words || (isTag(cell, 'th') ? shownText(cell, MAX_TAKEN_CHARS) : '');
    });
    row.text = cells.slice(0, cells.findLastIndex(Boolean) + 1).join(' | ');
  }

  visit(element: Element, place: Place): void {
    if (++this.#visited > MAX_ELEMENTS || element.matches('[inert], body > [aria-hidden=true]')) return;
    if ((isSealed(element) && !isSecretField(element)) || hidesBehindLabel(element)) return;
    const style = getComputedStyle(element);
    // A script opens such a field from a button of its own.
    if (style.display === 'none' && element.matches('input[type=file]'))
      this.#add('control', element, place.depth);
    if (style.display !== 'contents' && !element.checkVisibility()) return;
    const look = lookAt(element, style, place.around);
    const { depth } = place;
    const isNative = isTag(element, 'input', 'select', 'textarea') && element.ariaHidden !== 'true';
    if (look.concealed) {
      const underPointer = place.inItem && style.opacity === '0' && style.pointerEvents !== 'none';
      // Widgets lay a transparent field over what they draw, or keep one that only takes keys.
      const operable =
        isNative && (style.opacity === '0' || element.matches('[role], [type=range], [type=file]'));
      if (!operable && !underPointer) return;
    }

    const hidden = inputOfEditor(element);
    if (hidden) return void this.#add('control', hidden, depth);
    const labelled = isTag(element, 'label') ? element.control : null;
    const standsIn = labelled && hidesBehindLabel(labelled) && !isSealed(labelled);
    if (standsIn && [...(labelled.labels ?? [])].find(isRendered) === element)
      this.#add('control', labelled, depth);

    const faint = place.faint || look.concealed;
    const candidate = kindOf(element, style, { ...place, faint });
    const kind = candidate && isRendered(element) ? candidate : undefined;
    const entry = kind && this.#add(kind, element, depth);
    if (isTag(element, 'iframe')) {
      const body = kind && element.contentDocument?.body;
      if (body) this.visit(body, placeOf(body, depth + 1));
      return;
    }
    const role = kind === 'control' ? roleOf(element) : '';
    if (isSealed(element) || isTag(element, 'select') || kind === 'icon') return;
    if (kind === 'control' && !HOLDS_CONTROLS.test(role)) return;

    const names =
      kind === 'control' || kind === 'heading' || Boolean(standsIn || (labelled && showsItself(labelled)));
    const item = isItem(element);
    const inside: Place = {
      depth: depth + Number(kind === 'control' || NESTING.test(kind ?? '')),
      cursor: style.cursor,
      around: look,
      named: names || (place.named && !element.matches('[role=group]')),
      adorned: names ? !HOLDS_ICONS.test(role) : place.adorned,
      inItem: place.inItem || item,
      faint,
    };
    const start = this.entries.length;
    const isBlock = !flowsInline(style.display) || (!isHtml(element) && element.localName === 'text');
    if (isBlock) this.#run = undefined;
    else if (isTag(element, 'br')) this.#addText(' ', element, depth);
    if (entry?.kind === 'row' && isTag(element, 'tr')) this.#visitCells(entry, inside);
    else {
      for (const child of inShownOrder(element)) {
        if (isElement(child)) this.visit(child, inside);
        else if (child.nodeType === Node.TEXT_NODE && !inside.named && !faint && isLegible(look.paint))
          this.#addText(child.nodeValue ?? '', element, inside.depth);
      }
    }
    if (isBlock || entry) this.#run = undefined;
    if (entry?.kind === 'clickable' || entry?.kind === 'cell')
      this.#gather(
        entry,
        start,
        style.cursor === place.cursor && element.matches('[tabindex]:not([onclick])'),
      );
    else if (item && !entry) this.#indentItem(start);
  }
}

const placeOf = (root: Element, depth: number): Place => ({
  depth,
  cursor: 'auto',
  around: surroundingsOf(root),
});

/** What is shown under `root`, in reading order. */
export function outline(root: Element): Entry[] {
  const walk = new Walk();
  walk.visit(root, placeOf(root, 0));
  return walk.entries;
}

export const isField = ({ kind, element }: Entry): boolean => kind === 'control' && takesValue(element);
