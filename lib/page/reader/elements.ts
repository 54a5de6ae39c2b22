/** By name, since `instanceof` fails for the elements of a frame. */
export function is<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  tag: Tag,
): element is HTMLElementTagNameMap[Tag] {
  return element.localName === tag && element.namespaceURI === 'http://www.w3.org/1999/xhtml';
}

export const isElement = (node: Node): node is Element => node.nodeType === Node.ELEMENT_NODE;
export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/** The `frame` of a frameset has all that the reader uses of an `iframe`. */
export function isFrame(element: Element): element is HTMLIFrameElement {
  return /^i?frame$/.test(element.localName) && 'contentDocument' in element;
}

const UNREAD =
  /^(?:head|script|style|template|link|meta|title|desc|defs|symbol|metadata|path|audio|datalist|rp|rt|sidelong-chat)$/;

export function isUnread(element: Element, tag: string): boolean {
  return UNREAD.test(tag) || element.hasAttribute('data-sidelong');
}

/** A password field stays secret when its "show" button has turned it into a text field. */
const SECRET = /passw|passcode|passphrase|pwd|secret|one-time-code|cc-(?:number|csc)|cv[vc]/i;
const SHOWS_VALUE = /^(?:text|search|email|url|tel|number|date|time|datetime-local|month|week)$/;

function fieldValue(field: HTMLInputElement | HTMLTextAreaElement): string {
  return SECRET.test(`${field.getAttribute('autocomplete')} ${field.name} ${field.id}`) ? '' : field.value;
}

/** The text of an element that shows something other than its children. */
export function shownText(element: Element, tag: string): string | undefined {
  // MathJax and KaTeX draw a formula from loose glyphs, and keep its MathML beside them.
  const isDrawn = tag === 'mjx-container' || element.getAttribute('class') === 'katex';
  const math = tag === 'math' ? element : isDrawn && element.querySelector('math');
  if (math) return math.getAttribute('alttext') ?? (math.querySelector('annotation') ?? math).textContent;
  if (is(element, 'img')) {
    // Only pictures that stand for characters: an emoji, or a formula with its TeX.
    return /^\p{Extended_Pictographic}\P{L}*$|^\{?\\[a-z]/u.test(element.alt) ? element.alt : '';
  }
  if (is(element, 'select')) return Array.from(element.selectedOptions, ({ label }) => label).join(', ');
  if (is(element, 'textarea')) return fieldValue(element);
  if (!is(element, 'input')) return undefined;
  if (element.type === 'checkbox' || element.type === 'radio') return element.checked ? '☑' : '☐';
  return SHOWS_VALUE.test(element.type) ? fieldValue(element) : '';
}

/** Opens closed shadow roots too, where the platform allows it. */
export type ShadowOpener = (element: Element) => ShadowRoot | null;

/** The children as they are rendered: through shadow roots and slots. */
export function renderedChildren(element: Element, openShadow: ShadowOpener): Node[] {
  const assigned = is(element, 'slot') ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  const children: Node[] = [];
  const parent = openShadow(element) ?? element;
  for (let child = parent.firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}
