import { SidelongError } from '../base/failure.ts';
import { isFindable, isSecretField } from './off-limits.ts';
import { lineage, type Root, withShadowRoots } from './tree.ts';

/** Splits a selector list at its top-level commas, leaving those in brackets and quotes. */
export function splitSelector(list: string): string[] {
  const parts = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/\\.|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|./gs)) {
    if (token === '(' || token === '[') depth++;
    if (token === ')' || token === ']') depth--;
    if (token === ',' && depth <= 0) parts.push('');
    else parts[parts.length - 1] += token;
  }
  return parts.map((part) => part.trim()).filter(Boolean);
}

function isValid(selector: string): boolean {
  try {
    document.createDocumentFragment().querySelector(selector);
    return true;
  } catch {
    return false;
  }
}

/** An attribute test that could be on `value`, however it is escaped or commented. */
const TESTS_VALUE = /\[[^\]=]*(?:value|\\|\/\*)[^=]*=/i;

/** Frameworks copy what is typed into the `value` attribute, where `[value^="a"]` could spell it out. */
function refuseProbe(selector: string, near: Root): void {
  if (!TESTS_VALUE.test(selector)) return;
  const fields = withShadowRoots(near.ownerDocument ?? near).flatMap((root) => [
    ...root.querySelectorAll('input[value]:not([value=""]), select'),
  ]);
  if (!fields.some(isSecretField)) return;
  throw new SidelongError(
    'sensitive_field',
    'Selectors cannot test values while the page holds a password or card. Match by name or text instead.',
  );
}

/** The valid parts of a selector list. */
function partsOf(list: string, near: Root): string[] {
  refuseProbe(list, near);
  const parts = splitSelector(list).filter(isValid);
  if (parts.length) return parts;
  throw new SidelongError('invalid_selector', `${JSON.stringify(list)} is not a valid CSS selector.`);
}

function search(roots: Root[], selectors: string[]): Element[] {
  const matches = selectors.flatMap((each) => roots.flatMap((root) => [...root.querySelectorAll(each)]));
  return [...new Set(matches)].filter(isFindable);
}

/** Matches in document order, then those inside shadow roots. */
export function selectAll(root: Root, list: string): Element[] {
  return search(withShadowRoots(root), [partsOf(list, root).join(',')]);
}

/** Matches ordered by the part of the list that they match: maps write lists in order of preference. */
export function selectPreferred(root: Root, list: string): Element[] {
  return search(withShadowRoots(root), partsOf(list, root));
}

/** As `Element.closest`, through shadow roots. */
export function closest(element: Element, list: string): Element | undefined {
  const selector = partsOf(list, element).join(',');
  return lineage(element).find((each) => each.matches(selector));
}
