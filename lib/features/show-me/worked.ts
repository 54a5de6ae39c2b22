import { isEditingHost, isTag } from '../../page/tree.ts';

const TYPED = 'textarea, input:not([type=button], [type=submit], [type=reset], [type=image], [readonly])';

/** The events that end a step: for a field its new value, and for all else a press. */
function endings(element: Element): string[] {
  if (isEditingHost(element)) return ['focusout'];
  // A picker may set its field's value with no event, and then takes the focus away.
  if (element.matches('[role=combobox]:is(input)')) return ['change', 'focusout'];
  return isTag(element, 'select') || element.matches(TYPED) ? ['change'] : ['click'];
}

/** Calls back when the visitor has worked the control, or the page has taken it away. */
export function whenWorked(element: Element, done: () => void, signal: AbortSignal): void {
  const hear = (event: Event): void => {
    if (event.composedPath().includes(element)) done();
  };
  // From the top, before the page's own handlers can stop the event. `change` does not leave a shadow root.
  for (const top of [element.ownerDocument.defaultView, element.getRootNode()])
    for (const type of endings(element)) top?.addEventListener(type, hear, { capture: true, signal });
  // Menus that act on the press itself are gone before any click.
  const watch = setInterval(() => element.isConnected || done(), 300);
  signal.addEventListener('abort', () => clearInterval(watch));
}
