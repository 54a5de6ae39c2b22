import { isOwnRoot, isSecretField } from '../../../page/off-limits.ts';
import { isTag } from '../../../page/tree.ts';

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/** The `frame` of a frameset has all that the reader uses of an `iframe`. */
export function isFrame(element: Element): element is HTMLIFrameElement {
  return /^i?frame$/.test(element.localName) && 'contentDocument' in element;
}

const UNREAD =
  /^(?:head|script|style|template|link|meta|title|desc|defs|symbol|metadata|path|audio|datalist|rp|rt)$/;

export function isUnread(element: Element, tag: string): boolean {
  return UNREAD.test(tag) || isOwnRoot(element);
}

const SHOWS_VALUE = /^(?:text|search|email|url|tel|number|date|time|datetime-local|month|week)$/;

function fieldText(element: Element): string | undefined {
  if (isTag(element, 'select')) return Array.from(element.selectedOptions, ({ label }) => label).join(', ');
  if (isTag(element, 'textarea')) return element.value;
  if (isTag(element, 'input')) return SHOWS_VALUE.test(element.type) ? element.value : '';
  return undefined;
}

/** The text of an element that shows something other than its children. */
export function standInText(element: Element, tag: string): string | undefined {
  // MathJax and KaTeX draw a formula from loose glyphs, and keep its MathML beside them.
  const isDrawn = tag === 'mjx-container' || element.getAttribute('class') === 'katex';
  const math = tag === 'math' ? element : isDrawn && element.querySelector('math');
  if (math) return math.getAttribute('alttext') ?? (math.querySelector('annotation') ?? math).textContent;
  if (isTag(element, 'img')) {
    // Only pictures that stand for characters: an emoji, or a formula with its TeX.
    return /^\p{Extended_Pictographic}\P{L}*$|^\{?\\[a-z]/u.test(element.alt) ? element.alt : '';
  }
  if (isTag(element, 'input') && /^(?:checkbox|radio)$/.test(element.type))
    return element.checked ? '☑' : '☐';
  const text = fieldText(element);
  // Finding a field's labels searches the document, so an empty one is not asked about.
  return text !== '' && isSecretField(element) ? '' : text;
}

/** Opens closed shadow roots too, where the platform allows it. */
export type ShadowOpener = (element: Element) => ShadowRoot | null;
