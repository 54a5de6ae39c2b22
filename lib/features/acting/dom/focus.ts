import { SidelongError } from '../../../base/failure.ts';
import { notForeign } from '../../../page/frames.ts';
import { locateTarget } from '../../../page/locate/locate.ts';
import type { Locator } from '../../../page/locate/schema.ts';
import { isOwnInterface } from '../../../page/off-limits.ts';
import { activeElement, isHtml, lineage } from '../../../page/tree.ts';

const FOCUSABLE =
  'a[href], button, input, select, textarea, summary, iframe, [tabindex], [contenteditable]:not([contenteditable=false])';

export interface Aim {
  ref?: string;
  target?: Locator;
  locator?: Locator;
}

let lastFocused: WeakRef<Element> | undefined;

export function locatorOf({ ref, target, locator }: Aim): Locator | undefined {
  return ref ? { ref } : (target ?? locator);
}

/** The page's focused element. Answering an approval moves focus to the chat, so then it is the one before. */
export function focused(): Element {
  const active = activeElement();
  if (active && active !== document.body && !isOwnInterface(active)) return notForeign(active);
  const before = lastFocused?.deref();
  return before?.isConnected && !isOwnInterface(before) ? before : document.body;
}

/** Focus that leaves for the chat is still the page's to return to. Focus that the page drops is not. */
function forgetUnlessInChat({ currentTarget, relatedTarget }: FocusEvent): void {
  if (relatedTarget instanceof Element && isOwnInterface(relatedTarget)) return;
  setTimeout(() => {
    const active = activeElement();
    if (lastFocused?.deref() !== currentTarget || active === currentTarget) return;
    if (!active || !isOwnInterface(active)) lastFocused = undefined;
  });
}

export function isLastFocused(element: Element): boolean {
  return lastFocused?.deref() === element;
}

export function aimedAt(aim: Aim): Element {
  const locator = locatorOf(aim);
  return locator ? locateTarget(locator) : focused();
}

export function isFocusable(element: Element): element is HTMLElement {
  return (
    isHtml(element) &&
    (element.matches(FOCUSABLE) || Boolean(element.editContext)) &&
    !element.matches(':disabled')
  );
}

function announce(element: Element | undefined, types: [string, string], relatedTarget?: Element): void {
  for (const [index, type] of types.entries()) {
    element?.dispatchEvent(new FocusEvent(type, { bubbles: index > 0, composed: true, relatedTarget }));
  }
}

/** Moves focus as a click on the element would: to it or an ancestor, or else away from where it was. */
export function focus(element: Element): void {
  const next = lineage(element).find(isFocusable);
  const previous = activeElement();
  lastFocused = next && new WeakRef(next);
  next?.addEventListener('blur', forgetUnlessInChat, { once: true });
  if (next === previous) return;

  let noticed = false;
  const listening = new AbortController();
  const notice = (): void => {
    noticed = true;
  };
  for (const each of [next, previous]) {
    for (const type of ['focus', 'blur']) each?.addEventListener(type, notice, { signal: listening.signal });
  }
  if (next) next.focus({ preventScroll: true });
  else if (previous && isHtml(previous)) previous.blur();
  listening.abort();

  // While the side panel has the keyboard, the browser moves a page's focus without telling the page.
  const current = activeElement();
  if (noticed || current === previous) return;
  if (previous && !isOwnInterface(previous)) announce(previous, ['blur', 'focusout'], next);
  if (current === next) announce(next, ['focus', 'focusin'], previous);
}

/** Editing commands and trusted keys go wherever focus is, and a page's handlers may have moved it. */
export function requireFocus(element: Element): void {
  if (activeElement() === (lineage(element).find(isFocusable) ?? element.ownerDocument.body)) return;
  throw new SidelongError(
    'target_not_actionable',
    'The element does not keep the focus. A dialog may be open.',
  );
}
