import { FIELDS, isSealed, isSecretField, OWN_INTERFACE } from './off-limits.ts';
import { isElement, isHtml, isTag, shownChildren } from './tree.ts';
import { isLegible, lookAt, type Surroundings, surroundingsOf } from './visibility.ts';

const UNSPOKEN = new Set(['script', 'style', 'noscript', 'template']);

/** The attributes of a secret field that describe it. Any other might mirror its value. */
const DESCRIPTIVE =
  /^(?:id|class|name|type|role|placeholder|autocomplete|required|disabled|readonly|title|aria-label|data-testid)$/i;

export function collapse(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

export function clip(text: string, maxChars: number): string {
  return text.length > maxChars ? `${text.slice(0, maxChars - 1).toWellFormed()}…` : text;
}

/** Whether `textContent` would include something that must not be read. */
export function holdsSealed(element: Element): boolean {
  return isSealed(element) || [...element.querySelectorAll(`${OWN_INTERFACE}, ${FIELDS}`)].some(isSealed);
}

function unsealedText(node: Node): string {
  if (!isElement(node)) return node.nodeType === Node.TEXT_NODE ? (node.nodeValue ?? '') : '';
  return isSealed(node) ? '' : [...node.childNodes].map(unsealedText).join('');
}

/** Collapsed `textContent`, as site maps expect it. A web component has none, so it gives what it shows. */
export function textOf(element: Element): string {
  const own = collapse(holdsSealed(element) ? unsealedText(element) : element.textContent);
  return own || (element.shadowRoot || element.querySelector('slot') ? shownText(element) : '');
}

/** The collapsed text that a person can see, through shadow roots. Reading stops soon after `enough` characters. */
export function shownText(element: Element, enough?: number): string {
  const around = surroundingsOf(element);
  return around.concealed ? '' : renderedText(element, enough, around);
}

/** With the text that is there for screen readers alone, which is how controls get their names. */
export function spokenText(element: Element, enough?: number): string {
  return renderedText(element, enough);
}

function renderedText(element: Element, enough = Number.POSITIVE_INFINITY, around?: Surroundings): string {
  let text = '';
  const add = (more: string): void => {
    text += text.endsWith(' ') || !text ? more.trimStart() : more;
  };
  const visit = (parent: Element, outer?: Surroundings): void => {
    const style = getComputedStyle(parent);
    const { display } = style;
    if (display === 'none' || UNSPOKEN.has(parent.localName) || isSealed(parent)) return;
    if (display !== 'contents' && !parent.checkVisibility()) return;
    const look = outer && lookAt(parent, style, outer);
    if (look?.concealed) return;
    const legible = look ? isLegible(look.paint) : style.visibility === 'visible';
    const gap = (display === 'inline' || display === 'contents') && parent.localName !== 'br' ? '' : ' ';
    add(gap);
    for (const child of shownChildren(parent)) {
      if (text.length > enough + 1) return;
      if (isElement(child)) visit(child, look);
      else if (child.nodeType === Node.TEXT_NODE && legible)
        add((child.nodeValue ?? '').replace(/\s+/g, ' '));
    }
    add(gap);
  };
  visit(element, around);
  return text.trim();
}

export function attributeOf(element: Element, name: string): string | null {
  const value = element.getAttribute(name);
  return value !== null && !DESCRIPTIVE.test(name) && isSecretField(element) ? null : value;
}

/** What a field holds. Undefined for a secret field, and for an element that is no field. */
export function fieldValue(element: Element): string | undefined {
  if (isSecretField(element)) return undefined;
  if (isTag(element, 'input', 'textarea', 'select')) return element.value;
  if (!isHtml(element) || !element.isContentEditable) return undefined;
  // biome-ignore lint/performance/useDomNodeTextContent: the lines of an editor are blocks, which textContent runs together
  return holdsSealed(element) ? shownText(element) : element.innerText.replace(/\n$/, '');
}
