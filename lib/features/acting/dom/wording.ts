import { nameOf, roleOf, shownValue, statesOf, takesValue } from '../../../page/accessibility.ts';
import { canScroll, visibleBox } from '../../../page/geometry.ts';
import { isSecretField } from '../../../page/off-limits.ts';
import { clip, collapse, spokenText } from '../../../page/text.ts';
import { activeElement, isTag } from '../../../page/tree.ts';
import { drawnText } from './code-editors.ts';
import { hintOf } from './icons.ts';
import type { Entry } from './outline.ts';

const MAX_LABEL_CHARS = 100;
const MAX_TEXT_CHARS = 300;
const MIN_SCROLL_PX = 8;
const MAX_OPTIONS = 12;
const CHOSEN_CLASS = /(?:^|[\s_-])(?:selected|active|checked)(?:\s|$)/;

/** Quoting keeps a page's text from passing for a line of the outline. */
const quote = (text: string, maxChars = MAX_LABEL_CHARS): string =>
  JSON.stringify(clip(collapse(text), maxChars));

/** What a field or an editor holds. Undefined for a secret one. */
export function contentOf(field: Element): string | undefined {
  const text = (drawnText(field) ?? shownValue(field))?.replaceAll('\u200b', '');
  // The browser sets paragraphs a line apart, where an editor has one break.
  return field.matches(':read-write:has(> p)') ? text?.replaceAll('\n\n', '\n') : text;
}

function details(control: Element, maxValueChars: number): string[] {
  if (isSecretField(control)) return ['(secret: only the user can fill it)'];
  const isFile = isTag(control, 'input') && control.type === 'file';
  const value = isFile ? [...(control.files ?? [])].map(({ name }) => name).join(', ') : contentOf(control);
  const facts = value?.trim() ? [`= ${JSON.stringify(clip(value, maxValueChars))}`] : [];
  if (value && value.length > maxValueChars) facts.push('(snapshot this ref for all)');
  if (isTag(control, 'input') && /date|time|month|week|color|file/.test(control.type))
    facts.push(control.type);
  if (isTag(control, 'select')) {
    const labels = [...control.options].map(({ label }) => quote(label));
    const rest = labels.length > MAX_OPTIONS ? ` and ${labels.length - MAX_OPTIONS} more` : '';
    facts.push(`options: ${labels.slice(0, MAX_OPTIONS).join(' ')}${rest}`);
  }
  return [...facts, ...statesOf(control), ...(activeElement() === control ? ['focused'] : [])];
}

/** Where an area can scroll further. */
export function furtherIn(area: Element): string[] {
  const { scrollTop, scrollLeft, scrollHeight, scrollWidth, clientHeight, clientWidth } = area;
  const rests = {
    ...(canScroll(area, 'y') && { above: scrollTop, below: scrollHeight - clientHeight - scrollTop }),
    ...(canScroll(area, 'x') && { left: scrollLeft, right: scrollWidth - clientWidth - scrollLeft }),
  };
  return Object.entries(rests).flatMap(([side, pixels]) => (pixels > MIN_SCROLL_PX ? side : []));
}

/** What a person would call the entry. */
export function labelOf({ kind, element, text }: Entry): string {
  if (kind === 'text' || kind === 'row') return collapse(text ?? '');
  const given = collapse(element.ariaLabel ?? element.getAttribute('title') ?? '');
  if (text) return given.includes(text) ? given : text;
  if (kind === 'cell' || kind === 'scrollable' || kind === 'drawing') return given;
  // The name of a branch would take in all its leaves.
  const branch = element.matches('[role=treeitem]') && !given && element.querySelector('[role=group]');
  const name = branch ? spokenText(element, 400).replace(spokenText(branch, 400), '') : nameOf(element);
  const isPressed =
    kind === 'icon' || kind === 'clickable' || /^(?:button|link|menuitem|tab)$/.test(roleOf(element));
  // An icon font's character means nothing outside that font.
  const words = collapse(name.replace(/\p{Co}/gu, ''));
  return words || (isPressed && !takesValue(element) && !isTag(element, 'input') ? hintOf(element) : '');
}

function headOf({ kind, element }: Entry): string {
  const role = roleOf(element);
  if (kind === 'scrollable') return role === 'generic' ? kind : `scrollable ${role}`;
  if (kind === 'icon' || kind === 'clickable')
    return element.matches('[draggable=true]') ? 'draggable' : 'clickable';
  if (kind === 'control' && role === 'generic') return 'textbox';
  return kind === 'text' || kind === 'drawing' ? kind : role;
}

function factsOf({ kind, element }: Entry, maxValueChars: number): string[] {
  if (kind === 'control') return details(element, maxValueChars);
  if (kind === 'scrollable') return furtherIn(element).map((side) => `(more ${side})`);
  if (kind === 'drawing') {
    const box = visibleBox(element);
    return box
      ? [`from ${[box.left, box.top].map(Math.round)} to ${[box.right, box.bottom].map(Math.round)}`]
      : [];
  }
  if (kind !== 'row' && kind !== 'cell' && kind !== 'clickable') return [];
  const states = statesOf(element);
  return states.length || !CHOSEN_CLASS.test(element.getAttribute('class') ?? '') ? states : ['selected'];
}

/** The line of an entry, less its ref. Empty if it would say nothing. */
export function wordsOf(entry: Entry, maxValueChars: number): string {
  const label = labelOf(entry);
  if (entry.kind === 'text' && !/[\p{L}\p{N}\p{S}]/u.test(label.replaceAll('|', ''))) return '';
  const quoted =
    label && quote(label, entry.text ? Math.max(MAX_TEXT_CHARS, maxValueChars / 4) : MAX_LABEL_CHARS);
  return [headOf(entry), quoted, ...factsOf(entry, maxValueChars)].filter(Boolean).join(' ');
}
