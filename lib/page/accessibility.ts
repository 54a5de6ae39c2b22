import { computeAccessibleName, getRole } from 'dom-accessibility-api';
import { isOwnInterface, isSealed, isSecretField, labellers } from './off-limits.ts';
import { clip, collapse, fieldValue, spokenText, textOf } from './text.ts';
import { isEditingHost, isTag, lineage } from './tree.ts';

const MAX_NAME_CHARS = 300;

const PRESSED_ROLES =
  /^(?:button|link|checkbox|radio|switch|tab|option|treeitem|menuitem(?:checkbox|radio)?)$/;
const VALUE_ROLES = /^(?:textbox|searchbox|combobox|spinbutton|slider)$/;

/** The ARIA role. Fields that ARIA leaves without one, such as passwords and dates, get the nearest. */
export function roleOf(element: Element): string {
  const role = getRole(element);
  if (role) return role;
  if (isTag(element, 'input') && element.type !== 'hidden') {
    return element.type === 'file' ? 'button' : 'textbox';
  }
  if (isTag(element, 'iframe')) return 'iframe';
  return isEditingHost(element) ? 'textbox' : 'generic';
}

export function takesValue(element: Element): boolean {
  return isTag(element, 'select') || VALUE_ROLES.test(roleOf(element));
}

export function isControl(element: Element): boolean {
  return PRESSED_ROLES.test(roleOf(element)) || takesValue(element);
}

/** The control that a click on this element operates: itself, one around it, or the one it labels. */
export function controlAround(element: Element): Element | undefined {
  for (const each of lineage(element)) {
    if (isControl(each)) return each;
    if (isTag(each, 'label') && each.control) return each.control;
  }
  return undefined;
}

function isUnreadable(element: Element): boolean {
  return isSecretField(element) || isOwnInterface(element);
}

function computedName(element: Element): string {
  // A name includes the values of the fields inside it or named by it, so secret ones must be kept out.
  const sources = labellers(element);
  if (sources.some(isUnreadable)) {
    return sources.map((source) => (isUnreadable(source) ? '' : textOf(source))).join(' ');
  }
  const hidden = document.createElement('span').style;
  hidden.display = 'none';
  return computeAccessibleName(element, {
    computedStyleSupportsPseudoElements: false,
    getComputedStyle: (each) =>
      each !== element && (isSealed(each) || labellers(each).some(isUnreadable))
        ? hidden
        : getComputedStyle(each),
  });
}

/** The text of a field's `<label>`s, which name it for a person even when the field itself is hidden. */
function labelOf(element: Element): string {
  const labels = (isTag(element, 'input', 'select', 'textarea') && element.labels) || [];
  return [...labels]
    .map((label) => (isOwnInterface(label) ? '' : spokenText(label, MAX_NAME_CHARS)))
    .join(' ');
}

/** The accessible name, or else what a person would call the element: its label, placeholder or text. */
export function nameOf(element: Element): string {
  const fallback = (): string =>
    takesValue(element)
      ? (element.getAttribute('placeholder') ?? element.getAttribute('aria-placeholder') ?? '')
      : roleOf(element) === 'generic' || isControl(element)
        ? spokenText(element, MAX_NAME_CHARS)
        : '';
  return clip(
    collapse(computedName(element)) || collapse(labelOf(element)) || collapse(fallback()),
    MAX_NAME_CHARS,
  );
}

/** A control's value as it is shown: the label of the chosen option, not its code. */
export function shownValue(element: Element): string | undefined {
  if (!takesValue(element) || isSecretField(element)) return undefined;
  if (isTag(element, 'select')) return [...element.selectedOptions].map(({ label }) => label).join(', ');
  return (
    fieldValue(element) ??
    element.getAttribute('aria-valuetext') ??
    element.getAttribute('aria-valuenow') ??
    spokenText(element, MAX_NAME_CHARS)
  );
}

const STATES = {
  checked: 'input:checked, [aria-checked=true]',
  mixed: 'input[type=checkbox]:indeterminate, [aria-checked=mixed]',
  selected: '[aria-selected=true]',
  pressed: '[aria-pressed=true]',
  expanded: '[aria-expanded=true], details[open] > summary',
  collapsed: '[aria-expanded=false], details:not([open]) > summary',
  current: '[aria-current]:not([aria-current=false])',
  disabled: ':disabled, [aria-disabled=true]',
  readonly: '[readonly], [aria-readonly=true]',
  required: ':required, [aria-required=true]',
  invalid: '[aria-invalid=true]',
  ascending: '[aria-sort=ascending]',
  descending: '[aria-sort=descending]',
};

export function statesOf(element: Element): string[] {
  return Object.entries(STATES).flatMap(([state, selector]) => (element.matches(selector) ? [state] : []));
}

/** Whether the checkbox or switch that a click on this element operates is on. Undefined for anything else. */
export function checkedState(element: Element): boolean | undefined {
  const control = controlAround(element);
  if (!control || !/^(?:checkbox|switch|menuitemcheckbox)$/.test(roleOf(control))) return undefined;
  return control.matches('input, [aria-checked]') ? control.matches(STATES.checked) : undefined;
}

/** The element in a few words, for messages: `button "Save"`. */
export function describe(element: Element): string {
  const role = roleOf(element);
  const name = clip(nameOf(element), 60);
  return `${role === 'generic' ? element.localName : role}${name && ` ${JSON.stringify(name)}`}`;
}
