import { isInDialog } from '../../../page/locate/traits.ts';
import { lineage } from '../../../page/tree.ts';
import { floats } from './pickers.ts';

const HOVERABLE =
  'a, button, li, tr, [role], [aria-haspopup], [tabindex], [class*=menu i], [class*=dropdown i]';
const MAX_TRAIL = 30;
const NEAR_PX = 30;

function touches(one: Element, other: Element): boolean {
  const [a, b] = [one.getBoundingClientRect(), other.getBoundingClientRect()];
  return Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom) < NEAR_PX;
}

/** Follows the pointer between presses, to tell which menus a script opened for it. */
export class Hovers {
  /** Each with what showed just before the pointer came. */
  #trail: { element: Element; shown: WeakSet<Element> }[] = [];
  #pressed?: Element;

  over(hit: Element): void {
    const element = hit.closest(HOVERABLE);
    if (!element || element === this.#trail.at(-1)?.element) return;
    const all = [...hit.ownerDocument.querySelectorAll(HOVERABLE)];
    const shown = new WeakSet(all.filter((each) => each.checkVisibility({ visibilityProperty: true })));
    this.#trail = [...this.#trail.slice(-MAX_TRAIL), { element, shown }];
  }

  #openersOf(element: Element, before: number): Element[] {
    const item = element.closest(HOVERABLE);
    const at = item ? this.#trail.slice(0, before).findLastIndex(({ shown }) => !shown.has(item)) : -1;
    const opener = this.#trail[at]?.element;
    if (!opener?.isConnected || element.contains(opener) || isInDialog(opener) !== isInDialog(element))
      return [];
    // What a press has opened was not opened by hovering.
    if (this.#pressed && (opener.contains(this.#pressed) || this.#pressed.contains(opener))) return [];
    const menu = lineage(element).find(floats);
    const isItsMenu = opener.contains(element) || (menu && !menu.contains(opener) && touches(menu, opener));
    return isItsMenu ? [...this.#openersOf(opener, at), opener] : [];
  }

  /** What had to be hovered over, in order, for this element to be pressed. */
  press(element: Element): Element[] {
    const openers = this.#openersOf(element, this.#trail.length);
    [this.#trail, this.#pressed] = [[], element];
    return openers;
  }
}
