import { controlAround } from '../../../page/accessibility.ts';
import { boxOf, isRendered } from '../../../page/geometry.ts';
import { documents } from '../../../page/locate/traits.ts';
import { isOwnInterface } from '../../../page/off-limits.ts';
import { isHtml, lineage } from '../../../page/tree.ts';

export type Listeners = {
  [Type in keyof WindowEventMap]?: (event: WindowEventMap[Type], on: Element) => void;
};

const isElementTarget = (target: EventTarget): target is Element => 'localName' in target;

/** Hears what a person does in the page and its same-origin frames. A script's events never get through. */
export function listen(listeners: Listeners, signal: AbortSignal): void {
  const options = { capture: true, signal };
  const heard = new WeakSet<Document>();

  function hear<Type extends keyof WindowEventMap>(view: Window, type: Type): void {
    const onEvent = (event: WindowEventMap[Type]): void => {
      const on = event.composedPath().find(isElementTarget);
      if (event.isTrusted && on && !isOwnInterface(on)) listeners[type]?.(event, on);
    };
    view.addEventListener(type, onEvent, options);
  }

  function attach(): void {
    for (const each of documents()) {
      if (heard.has(each) || !each.defaultView) continue;
      heard.add(each);
      for (const type of Object.keys(listeners)) hear(each.defaultView, type as keyof WindowEventMap);
      each.addEventListener(
        'load',
        ({ target }) => target && 'contentDocument' in target && attach(),
        options,
      );
    }
  }
  attach();
}

/** What the user would say they clicked. A styled checkbox hides the real one, and then it is the label. */
export function clickedBy(hit: Element): Element {
  const control = controlAround(hit);
  const { width = 0, height = 0 } = control ? boxOf(control) : {};
  if (control && isRendered(control) && Math.min(width, height) >= 8) return control;
  return hit.closest('label, summary') ?? lineage(hit).find(isHtml) ?? hit;
}
