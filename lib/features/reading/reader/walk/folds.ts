// Which hidden elements a person can unfold with one click. Nothing here clicks.
import { kindOfKey } from '../../../../base/secrets/names.ts';
import { isHtml, treeOf } from '../../../../page/tree.ts';
import { isLegible, lookAt, type Surroundings } from '../../../../page/visibility.ts';
import { SHOW_MORE } from '../blocks/unread.ts';

export const FOLD_NAME = /accordion|collaps|faq|expand|disclos|spoiler|\btabs?(?:\b|_|link)/i;
const TAB_PANEL = /tab.?(?:pane|content)/i;
const CONTROLS = 'button, a, label, summary, [role=button], [role=tab], [aria-expanded]';
/** A menu or a dialog is not part of the page's text, though a click shows it too. */
const POPS_UP =
  '[aria-haspopup]:not([aria-haspopup=false]), [popover], [popovertarget], dialog, [role$=dialog], [role^=menu], [role$=box], [role=tooltip], [class*=dropdown], [class*=modal]';

export const popsUp = (element: Element): boolean =>
  !!element.closest(element.role === 'tab' ? POPS_UP : `${POPS_UP}, nav:not(main *), [role=navigation]`);

/** For each id, the control that names it, whatever attribute the page's script reads. */
function controlsById(tree: Document | ShadowRoot): Map<string, Element> {
  const found = new Map<string, Element>();
  const query = '[aria-controls], [aria-expanded], [role=tab], [data-toggle], [data-bs-toggle], [class*=tab]';
  for (const control of tree.querySelectorAll(query)) {
    for (const { name, value } of control.attributes) {
      if (!/^(?:aria-controls|href|onclick|data-.*(?:target|tab|panel))$/.test(name)) continue;
      for (const id of value.split(/[\s#'"]+/)) if (!found.has(id)) found.set(id, control);
    }
  }
  return found;
}

/** The tab in the same place among its tabs as the panel has among its panels. */
function tabOf(panel: Element): Element | undefined {
  const { role, parentElement: parent } = panel;
  if (!parent || (role !== 'tabpanel' && !TAB_PANEL.test(panel.className))) return undefined;
  const panels = [...parent.children].filter((it) =>
    role ? it.role === role : it.classList[0] === panel.classList[0],
  );
  const strip = panels[0]?.previousElementSibling ?? parent.previousElementSibling;
  const tabs = ['[role=tab]', 'button, a, label', 'li']
    .map((query) => strip?.querySelectorAll(query) ?? [])
    .find(({ length }) => length === panels.length);
  return tabs?.[panels.indexOf(panel)];
}

function controlIn(element: Element | null | undefined): Element | undefined {
  if (!element || element.textContent.length > 200) return undefined;
  return element.matches(CONTROLS) ? element : (element.querySelector(CONTROLS) ?? element);
}

export function labelOf(control: Element): string {
  return control.textContent.replace(/\s+/g, ' ').trim() || (control.ariaLabel ?? '');
}

/** "Show API key" hides its text on purpose. */
export const guardsSecret = (control: Element): boolean => !!kindOfKey(labelOf(control).replace(/s$/, ''));

function unfolds(control: Element, panel: Element): boolean {
  if (control.ariaExpanded === 'true' || control.ariaSelected === 'true') return false;
  if (control.ariaExpanded || control.role === 'tab') return true;
  if (/^[^#j]/.test(control.getAttribute('href') ?? '')) return false;
  if (!control.matches(CONTROLS) && getComputedStyle(control).cursor !== 'pointer') return false;
  const label = labelOf(control);
  const names = [control, control.parentElement, panel].map((it) => it?.getAttribute('class'));
  return SHOW_MORE.test(label) || /[?？]\W*$/.test(label) || FOLD_NAME.test(`${names} ${panel.role}`);
}

/** Whether the control can be seen. What holds the panel too is known to be in view. */
function isInView(control: Element, panel: Element, around: Surroundings): boolean {
  for (let at: Element | null = control; at && !at.contains(panel); at = at.parentElement) {
    const style = getComputedStyle(at);
    const { concealed, paint } = lookAt(at, style, around);
    if (style.display === 'none' || concealed) return false;
    if (at === control && !at.firstElementChild && !isLegible(paint)) return false;
    if (style.visibility !== around.paint?.style.visibility) return false;
  }
  return !control.contains(panel);
}

/** Gives the function that finds the control of a hidden element, if a person can see and use one. */
export function openerFinder(): (panel: Element, around: Surroundings) => HTMLElement | undefined {
  const indexes = new Map<Node, Map<string, Element>>();
  return (panel, around) => {
    if (popsUp(panel)) return undefined;
    const { id, parentElement: parent, previousElementSibling: before } = panel;
    const tree = treeOf(panel);
    if (id && !indexes.has(tree)) indexes.set(tree, controlsById(tree));
    const after = controlIn(panel.nextElementSibling ?? parent?.nextElementSibling);
    const unnamed = [
      tree.getElementById(panel.getAttribute('aria-labelledby') ?? ''),
      tabOf(panel),
      panel.role !== 'tabpanel' && controlIn(before ?? parent?.previousElementSibling),
      after && SHOW_MORE.test(labelOf(after)) && after,
    ].filter(
      (it) =>
        it &&
        !it.hasAttribute('aria-controls') &&
        !(it.role === 'tab' && before?.contains(it) && !tabOf(panel)),
    );
    for (const control of [id && indexes.get(tree)?.get(id), ...unnamed]) {
      if (!control || !isHtml(control) || !unfolds(control, panel) || guardsSecret(control)) continue;
      const isUsable = !popsUp(control) && !control.matches(':disabled, [aria-disabled=true]');
      if (isUsable && isInView(control, panel, around)) return control;
    }
    return undefined;
  };
}
