// Many clicks in a calendar or a searchable list set one value, and another value would take other clicks.
import { nameOf } from '../../../page/accessibility.ts';
import { dateOf, daysShown, MIN_DAYS } from '../../../page/calendar.ts';
import { canScroll, isRendered } from '../../../page/geometry.ts';
import { describeTarget } from '../../../page/locate/describe.ts';
import { describeSpot } from '../../../page/locate/spot.ts';
import { selectAll } from '../../../page/selectors.ts';
import { isTag, lineage } from '../../../page/tree.ts';
import type { Gesture } from './protocol.ts';

const OPTION = '[role=option]';
const MAX_OPTIONS = 50;

type Pick = Extract<Gesture, { kind: 'pick' }>;

export const floats = (element: Element): boolean =>
  /absolute|fixed/.test(getComputedStyle(element).position);

const optionsIn = (popup: Element): Element[] => selectAll(popup, OPTION).filter(isRendered);
const daysIn = (popup: Element): Element[] =>
  [...daysShown(popup).values()].filter((day) => popup.contains(day));

function popupAround(element: Element): Element | undefined {
  return lineage(element).find(
    (each) =>
      floats(each) &&
      // A dialog may hold a picker, and is not its popup.
      !each.querySelector('form, textarea, [role=combobox]:not(input)') &&
      (each.matches(OPTION) ? false : optionsIn(each).length > 0 || daysIn(each).length >= MIN_DAYS),
  );
}

function openerAround(element: Element): Element | undefined {
  const declared = element.closest(
    '[role=combobox], [aria-haspopup]:not([aria-haspopup=menu], [aria-haspopup=true])',
  );
  const button = element.closest('button, [role=button]');
  if (declared || isTag(element, 'input')) return declared ?? element;
  return button?.parentElement?.querySelector(':scope > input') ? button : undefined;
}

export class Pickers {
  #opener?: { element: Element; aim: Omit<Pick, 'kind' | 'as' | 'value' | 'options'> };
  #popup?: Element;
  /** A list that was searched shows only some of its options. */
  #searched = false;

  /** Call it as an element is pressed or focused, before the page has reacted. */
  touch(element: Element): void {
    const popup = this.#opener && popupAround(element);
    this.#popup = popup?.contains(this.#opener?.element ?? null) ? undefined : popup;
    const opener = this.#popup ? this.#opener?.element : openerAround(element);
    if (opener === this.#opener?.element) return;
    this.#searched = false;
    // Such a control is often called after the value that it holds.
    const spot = opener && !isTag(opener, 'input') ? describeSpot(opener) : undefined;
    this.#opener = opener && { element: opener, aim: { target: describeTarget(opener), spot } };
  }

  typed(): void {
    this.#searched = true;
  }

  /** The control that a gesture on this element belongs to. */
  ownerOf(element: Element): Element {
    const opener = this.#opener?.element;
    return opener && (this.#popup?.contains(element) || opener.contains(element)) ? opener : element;
  }

  /** What a press on this element would pick. */
  pickAt(element: Element): [Pick, Element] | undefined {
    const popup = popupAround(element);
    if (!this.#opener || !popup || popup.contains(this.#opener.element)) return undefined;
    const { element: opener, aim } = this.#opener;
    const day =
      daysIn(popup).length >= MIN_DAYS ? lineage(element).slice(0, 3).map(dateOf).find(Boolean) : undefined;
    if (day) return [{ kind: 'pick', as: 'date', ...aim, value: day, options: [] }, opener];
    const option = element.closest(OPTION);
    if (!option) return undefined;
    const all = optionsIn(popup);
    const isWhole =
      !this.#searched &&
      all.length <= MAX_OPTIONS &&
      !lineage(option).some((each) => popup.contains(each) && canScroll(each, 'y'));
    return [
      { kind: 'pick', as: 'option', ...aim, value: nameOf(option), options: isWhole ? all.map(nameOf) : [] },
      opener,
    ];
  }

  /** What Enter in this field would pick. */
  pickByKey(field: Element): [Pick, Element] | undefined {
    const active = field.ownerDocument.getElementById(field.getAttribute('aria-activedescendant') ?? '');
    return active?.matches(OPTION) && isRendered(active) ? this.pickAt(active) : undefined;
  }
}
