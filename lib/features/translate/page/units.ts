import { documents } from '../../../page/locate/traits.ts';
import { isOwnRoot } from '../../../page/off-limits.ts';
import { isElement, isHtml, type Root, withShadowRoots } from '../../../page/tree.ts';
import type { Piece } from './marks.ts';

const MAX_UNIT_CHARS = 1500;
/** What is typed, run, sent or drawn as an icon. An option with no value is sent by its text. */
const LEFT_ALONE =
  'script, style, noscript, template, textarea, pre, math, option:not([value]), [contenteditable]:not([contenteditable=false]), [class*=material-icons], [class*=material-symbols]';
const FIXED = 'code, kbd, samp, var, [translate=no], .notranslate';
const UNSENT_BUTTON = 'input:is([type=button], [type=reset], [type=submit]:not([name]))';
const ATTRIBUTES = ['placeholder', 'alt', 'title'];

/** A run of text within one block, or an attribute. */
export interface Unit {
  block: Element;
  nodes: Node[];
  kinds: Piece['kind'][];
}

export const roots = (): Root[] => documents().flatMap(withShadowRoots);

/** The units of all that is rendered, in the page's order. */
export function findUnits(originalOf: (node: Node) => string): Unit[] {
  const units: Unit[] = [];
  let open: Unit | undefined;
  let chars = 0;

  function addText(node: Node, block: Element, isFixed: boolean): void {
    if (node.nodeType !== Node.TEXT_NODE || (!open && !originalOf(node).trim())) return;
    if (!open) {
      open = { block, nodes: [], kinds: [] };
      chars = 0;
      units.push(open);
    }
    open.nodes.push(node);
    const hasLines =
      originalOf(node).trim().includes('\n') &&
      getComputedStyle(node.parentElement ?? block).getPropertyValue('white-space-collapse') !== 'collapse';
    open.kinds.push(isFixed ? 'fixed' : hasLines ? 'lines' : node.parentNode === block ? 'plain' : 'inline');
    chars += originalOf(node).length;
    if (chars > MAX_UNIT_CHARS) open = undefined;
  }

  function visit(element: Element, around: Element, wasFixed: boolean): void {
    if (isOwnRoot(element)) return;
    const { display } = getComputedStyle(element);
    if (display === 'none') return;
    // An app may forbid translation as a whole, because other translators break it.
    const isFixed = wasFixed || (element !== around && element.matches(FIXED));
    for (const name of isFixed ? [] : [...ATTRIBUTES, ...(element.matches(UNSENT_BUTTON) ? ['value'] : [])]) {
      const node = element.getAttributeNode(name);
      if (node) units.push({ block: element, nodes: [node], kinds: ['plain'] });
    }
    const isBlock = !/^(?:inline|contents)$/.test(display) || element.matches('br') || !isHtml(element);
    if (isBlock) open = undefined;
    if (element.matches(LEFT_ALONE)) return;
    const block = isBlock ? element : around;
    for (const child of [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes]) {
      if (isElement(child)) visit(child, block, isFixed);
      else addText(child, block, isFixed);
    }
    if (isBlock) open = undefined;
  }

  for (const { body } of documents()) if (body) visit(body, body, false);
  return units;
}

/** How far the user would have to scroll to see it. */
export function distanceOf({ block, nodes: [node] }: Unit): number {
  const range = block.ownerDocument.createRange();
  if (node?.parentNode) range.selectNode(node);
  const { top, bottom, height } = (node?.parentNode ? range : block).getBoundingClientRect();
  return height ? Math.max(0, top - innerHeight, -bottom) : innerHeight;
}
