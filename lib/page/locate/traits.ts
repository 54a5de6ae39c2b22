import { framesIn } from '../frames.ts';
import { isRendered } from '../geometry.ts';
import { FIELDS } from '../off-limits.ts';
import { selectAll } from '../selectors.ts';
import { collapse, spokenText } from '../text.ts';
import { lineage } from '../tree.ts';

const MAX_TEXT_CHARS = 300;
const MAX_CLASSES = 4;
const MAX_PARTS = 8;
const NEAR_LEVELS = 5;

export const HEADINGS = 'h1, h2, h3, h4, h5, h6, [role=heading], legend, caption';
export const TEST_IDS = ['data-testid', 'data-test', 'data-test-id', 'data-cy', 'data-qa', 'data-action'];
const NAMING = [...TEST_IDS, 'id', 'name'];

/** Counters, hashes, and the marks of CSS modules, styled components and `useId`. */
const GENERATED = /\d|[:«»]|^_|^(?:css|sc|jsx|svelte|ng|radix)-|[A-Z]{2}|[a-z][A-Z][a-z]?[A-Z]|__\w{5}$/;
const STATE = /(?:^|[-_])(?:active|selected|current|open|focus\w*|hover\w*|checked|done|completed|odd|even)$/;

export const fold = (text: string): string => collapse(text).toLowerCase();

export const withoutCount = (name: string): string => fold(name.replace(/\(\d+\)/g, ''));

/** A label less the marks that come and go with its styling, as in "Name *", "Save…" and "Note (optional)". */
export const bareLabel = (label: string): string =>
  withoutCount(label).replace(/(?<=\p{L})(?: ?(?:[*:…→›»]|\.{3}|\((?:optional|required)\)))+$/u, '');

function isAuthored(token: string): boolean {
  return token.length <= 60 && !GENERATED.test(token);
}

export function classesOf(element: Element): string[] {
  return [...element.classList].filter((each) => isAuthored(each) && !STATE.test(each)).slice(0, MAX_CLASSES);
}

/** The attributes that a person chose, and that say which control this is. */
export function attributesOf(element: Element): Record<string, string> {
  const chooses = element.matches('input:is([type=radio], [type=checkbox])');
  const names = [...NAMING, 'type', 'placeholder', 'title', 'href', ...(chooses ? ['value'] : [])];
  return Object.fromEntries(
    names.flatMap((name) => {
      // A query is often a token or a tracker.
      const value = element.getAttribute(name)?.replace(name === 'href' ? /\?.*/ : /^$/, '');
      const usable = value && value.length <= MAX_TEXT_CHARS && (!NAMING.includes(name) || isAuthored(value));
      return usable ? [[name, value]] : [];
    }),
  );
}

export function textIn(element: Element): string {
  return spokenText(element, MAX_TEXT_CHARS).slice(0, MAX_TEXT_CHARS).toWellFormed();
}

/** An element's text as shown, and with its own words first, since a badge or a mark may change sides. */
export function readingsOf(element: Element): string[] {
  const own = [...element.childNodes].flatMap((node) =>
    node.nodeType === Node.TEXT_NODE ? node.nodeValue : [],
  );
  return [textIn(element), [...own, ...[...element.children].map(textIn)].join(' ')];
}

export function hasOwnText(element: Element): boolean {
  return [...element.childNodes].some((node) => node.nodeType === Node.TEXT_NODE && node.nodeValue?.trim());
}

/** The elements that show text of their own, the root among them. What is typed in a field does not count. */
export function textElements(root: Element): Element[] {
  return [root, ...selectAll(root, '*')].filter(
    (each) => hasOwnText(each) && !each.closest(FIELDS) && isRendered(each),
  );
}

/** The texts inside an element by the class of the part that shows each, if markup tells several apart. */
export function partsOf(element: Element): Record<string, string> | undefined {
  const parts = new Map<string, string>();
  for (const text of textElements(element)) {
    const inside = lineage(text).slice(0, lineage(text).indexOf(element));
    const [kind = ''] = inside.flatMap(classesOf);
    parts.set(kind, `${parts.get(kind) ?? ''} ${textIn(text)}`.trim().slice(0, MAX_TEXT_CHARS));
  }
  return parts.size > 1 && parts.size <= MAX_PARTS ? Object.fromEntries(parts) : undefined;
}

export function precedes(one: Element, other: Element): boolean {
  return Boolean(one.compareDocumentPosition(other) & Node.DOCUMENT_POSITION_FOLLOWING);
}

/** The nearest of `others` before the element, or else the first after it. */
function closestBefore(element: Element, others: Element[]): Element | undefined {
  const apart = others.filter((each) => !each.contains(element) && !element.contains(each));
  return apart.findLast((each) => precedes(each, element)) ?? apart[0];
}

export function sectionOf(element: Element): string | undefined {
  for (const around of lineage(element).slice(1)) {
    const label = around.getAttribute('aria-label');
    if (label) return collapse(label).slice(0, MAX_TEXT_CHARS);
    const heading = closestBefore(element, selectAll(around, HEADINGS).filter(isRendered));
    if (heading) return textIn(heading);
  }
  return undefined;
}

export function nearOf(element: Element, within?: Element | null): string | undefined {
  for (const around of lineage(element).slice(1, NEAR_LEVELS)) {
    if (within && !within.contains(around)) break;
    const near = closestBefore(element, textElements(around));
    if (near) return textIn(near);
  }
  return undefined;
}

export function isInDialog(element: Element): boolean {
  return lineage(element).some((each) => each.matches('dialog, [role=dialog], [role=alertdialog]'));
}

/** This document and its same-origin frames. */
export function documents(root: Document = document): Document[] {
  return [root, ...framesIn(root).flatMap(({ contentDocument: inner }) => (inner ? documents(inner) : []))];
}

export function selectEverywhere(selector: string): Element[] {
  return documents().flatMap((root) => selectAll(root, selector));
}
