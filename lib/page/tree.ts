// The page as the user sees it: one tree through open shadow roots, slots and same-origin frames.
// Elements of a frame come from another realm, so nothing here relies on `instanceof`.

export type Root = Document | ShadowRoot | Element;

export function isElement(node: Node): node is Element {
  return node.nodeType === Node.ELEMENT_NODE;
}

export function isHtml(element: Element): element is HTMLElement {
  return element.namespaceURI === 'http://www.w3.org/1999/xhtml';
}

export function isTag<Tag extends keyof HTMLElementTagNameMap>(
  element: Element,
  ...tags: Tag[]
): element is HTMLElementTagNameMap[Tag] {
  return isHtml(element) && tags.some((tag) => tag === element.localName);
}

export function isEditingHost(element: Element): boolean {
  return isHtml(element) && element.isContentEditable && !element.parentElement?.isContentEditable;
}

function isShadowRoot(node: Node): node is ShadowRoot {
  return node.nodeType === Node.DOCUMENT_FRAGMENT_NODE && 'host' in node;
}

/** The document or shadow root in which the element's ids are unique. */
export function treeOf(element: Element): Document | ShadowRoot {
  const root = element.getRootNode();
  return isShadowRoot(root) ? root : element.ownerDocument;
}

/** The iframe that shows this element, unless the element belongs to our own document. */
export function frameAround({ ownerDocument }: Element): Element | undefined {
  return (ownerDocument !== document && ownerDocument.defaultView?.frameElement) || undefined;
}

function parentOf(element: Element): Element | undefined {
  const parent = element.assignedSlot ?? element.parentNode;
  if (!parent) return undefined;
  if (isShadowRoot(parent)) return parent.host;
  return isElement(parent) ? parent : undefined;
}

/** The element and its ancestors within its document, nearest first. */
export function lineage(element: Element): Element[] {
  // A form field named "parentNode" shadows its form's property and would make a loop.
  const found = new Set<Element>();
  for (let at: Element | undefined = element; at && !found.has(at); at = parentOf(at)) found.add(at);
  return [...found];
}

/** As `lineage`, and on through the frames around the element. */
export function outerLineage(element: Element): Element[] {
  const frame = frameAround(element);
  return [...lineage(element), ...(frame ? outerLineage(frame) : [])];
}

export function encloses(outer: Element, inner: Element): boolean {
  return outerLineage(inner).includes(outer);
}

/** The children as they are rendered, through slots and the shadow root. Pass a closed root to go through that. */
export function shownChildren(element: Element, shadow = element.shadowRoot): Node[] {
  const assigned = isTag(element, 'slot') ? element.assignedNodes() : [];
  if (assigned.length) return assigned;
  // Unlike `childNodes`, this makes no live list for each element.
  const children: Node[] = [];
  for (let child = (shadow ?? element).firstChild; child; child = child.nextSibling) children.push(child);
  return children;
}

/** The root, then every open shadow root inside it. */
export function withShadowRoots(root: Root): Root[] {
  const roots = isElement(root) && root.shadowRoot ? [root, root.shadowRoot] : [root];
  for (const each of roots) {
    for (const { shadowRoot } of each.querySelectorAll('*')) if (shadowRoot) roots.push(shadowRoot);
  }
  return roots;
}

/** The focused element of a document, inside its shadow roots and same-origin frames. */
export function activeElement(root: Document | ShadowRoot = document): Element | undefined {
  const active = root.activeElement;
  if (!active) return undefined;
  const inner = isTag(active, 'iframe') ? active.contentDocument : active.shadowRoot;
  return (inner && activeElement(inner)) ?? active;
}
