import { isControl, roleOf } from '../../../page/accessibility.ts';
import { canScroll, isRendered } from '../../../page/geometry.ts';
import { isSealed, isSecretField } from '../../../page/off-limits.ts';
import { isElement, isHtml, isTag, shownChildren } from '../../../page/tree.ts';

/** One line of a snapshot, not yet put into words: naming is the costly part, and most lines are cut. */
export interface Entry {
  kind: 'control' | 'clickable' | 'scrollable' | 'group' | 'heading' | 'text' | 'frame';
  element: Element;
  depth: number;
  text?: string;
}

const GROUP_ROLES =
  /^(?:dialog|alertdialog|alert|form|search|navigation|menu|menubar|listbox|tablist|radiogroup)$/;
/** These may hold controls of their own. Inside any other, there is only its label. */
const HOLDS_CONTROLS = /^(?:treeitem|option|menuitem|tab|link|button|combobox)$/;
const MAX_ELEMENTS = 60_000;

/** A `div` that scripts have made into a button. */
function looksClickable(element: Element, style: CSSStyleDeclaration, parentCursor: string): boolean {
  if (isTag(element, 'label') && element.control) return false;
  if (style.cursor !== parentCursor && /^(?:pointer|grab|move)$/.test(style.cursor)) return true;
  return isHtml(element) && element.matches('[onclick], [draggable=true], [tabindex="0"]');
}

function kindOf(
  element: Element,
  style: CSSStyleDeclaration,
  parentCursor: string,
): Entry['kind'] | undefined {
  const role = roleOf(element);
  if (role === 'iframe') return 'frame';
  if (isControl(element)) return 'control';
  if (role === 'heading') return 'heading';
  const overflows = style.overflow !== 'visible' && !isTag(element, 'body');
  if (overflows && (canScroll(element, 'y') || canScroll(element, 'x'))) return 'scrollable';
  if (GROUP_ROLES.test(role)) return 'group';
  return looksClickable(element, style, parentCursor) ? 'clickable' : undefined;
}

/** What is shown under `root`, in reading order. */
export function outline(root: Element): Entry[] {
  const entries: Entry[] = [];
  let visited = 0;
  let run: Entry | undefined;

  function addText(text: string, element: Element, depth: number): void {
    if (run) run.text += text;
    else if (text.trim()) {
      run = { kind: 'text', element, depth, text };
      entries.push(run);
    }
  }

  function add(kind: Entry['kind'], element: Element, depth: number): void {
    run = undefined;
    entries.push({ kind, element, depth });
  }

  /** `named` is set inside an element whose line already carries this text. */
  function visit(element: Element, depth: number, parentCursor: string, named: boolean): void {
    if (++visited > MAX_ELEMENTS || element.matches('[aria-hidden=true], [inert]')) return;
    if (isSealed(element) && !isSecretField(element)) return;
    const style = getComputedStyle(element);
    if (style.display !== 'contents' && !element.checkVisibility()) return;

    const labelled = isTag(element, 'label') ? element.control : null;
    // A styled checkbox hides the real one behind its label.
    if (labelled?.matches('[type=checkbox], [type=radio]') && !isRendered(labelled) && !isSealed(labelled)) {
      add('control', labelled, depth);
    }
    const candidate = kindOf(element, style, parentCursor);
    const kind =
      candidate && isRendered(element) && !(named && candidate === 'clickable') ? candidate : undefined;
    if (kind) add(kind, element, depth);
    if (isTag(element, 'iframe')) {
      const body = kind && element.contentDocument?.body;
      if (body) visit(body, depth + 1, 'auto', false);
      return;
    }
    if (isSealed(element) || isTag(element, 'select')) return;
    if (kind === 'control' && !HOLDS_CONTROLS.test(roleOf(element))) return;

    const nests = kind === 'group' || kind === 'scrollable';
    const nowNamed = named || Boolean(labelled) || (kind !== undefined && !nests);
    const isBlock = !/^(?:inline|contents|table-cell)/.test(style.display);
    if (isBlock) run = undefined;
    else if (style.display !== 'inline' || isTag(element, 'br')) addText(' ', element, depth);
    for (const child of shownChildren(element)) {
      if (isElement(child)) visit(child, depth + Number(nests), style.cursor, nowNamed);
      else if (child.nodeType === Node.TEXT_NODE && !nowNamed && style.visibility === 'visible') {
        addText(child.nodeValue ?? '', element, depth + Number(nests));
      }
    }
    if (isBlock) run = undefined;
  }

  visit(root, 0, 'auto', false);
  return entries;
}
