import { SidelongError } from '../../base/failure.ts';
import { nameOf, roleOf } from '../accessibility.ts';
import { enterFrames, framesIn } from '../frames.ts';
import { isRendered, isVisible } from '../geometry.ts';
import { elementOf } from '../refs.ts';
import { closest, selectAll, selectPreferred } from '../selectors.ts';
import { attributeOf, clip, collapse, textOf } from '../text.ts';
import { isTag, lineage } from '../tree.ts';
import { findTaught } from './find.ts';
import type { Locator, Scope, TextFilter } from './schema.ts';
import { findSpot } from './spot.ts';
import { textElements } from './traits.ts';

export const DEFAULT_SELECTOR =
  'button, a, input, textarea, select, [role], [aria-label], [data-testid], [data-test], [data-actions-json-target]';

/** The text that locators and filters are matched against. */
export function matchText(element: Element): string {
  const attributes = ['aria-label', 'title', 'value'].map((name) => attributeOf(element, name) ?? '');
  return collapse([textOf(element), ...attributes].join(' '));
}

const fold = (text: string): string => collapse(text).toLowerCase();

function hasText(element: Element, { text, text_contains, text_equals }: Locator): boolean {
  if (!text && !text_contains && !text_equals) return true;
  const actual = matchText(element);
  if (text_equals && actual !== collapse(text_equals)) return false;
  return [text, text_contains].every((part) => actual.includes(collapse(part ?? '')));
}

function hasRoleAndName(element: Element, { role, name, name_contains }: Locator): boolean {
  if (role && roleOf(element) !== fold(role)) return false;
  if (!name && !name_contains) return true;
  // Without a role, every wrapper would answer to the text inside it.
  if (!role && roleOf(element) === 'generic' && !element.hasAttribute('aria-label')) return false;
  const actual = fold(nameOf(element));
  return (!name || actual === fold(name)) && actual.includes(fold(name_contains ?? ''));
}

/** The text filter of scopes and `dom.*`, which unlike a locator's ignores case. */
export function passesFilter(element: Element, { text_contains, text_equals }: TextFilter): boolean {
  if (!text_contains && !text_equals) return true;
  const actual = fold(matchText(element));
  if (text_equals && ![actual, fold(textOf(element))].includes(fold(text_equals))) return false;
  return actual.includes(fold(text_contains ?? ''));
}

function matchesIn(root: Document, locator: Locator): Element[] {
  const byRole = Boolean(locator.role || locator.name || locator.name_contains);
  const matches = selectPreferred(root, locator.selector || (byRole ? '*' : DEFAULT_SELECTOR));
  const found = matches.filter((each) => hasRoleAndName(each, locator) && hasText(each, locator));
  if (found.length || byRole || locator.selector) return found;
  // A script may listen to any element, so text alone also finds the one that shows it.
  return textElements(root.body)
    .filter((each) => hasText(each, locator) && !each.querySelector(DEFAULT_SELECTOR))
    .sort((a, b) => Number(a.contains(b)) - Number(b.contains(a)));
}

function matchesInOrBelow(root: Document, locator: Locator): Element[] {
  const matches = matchesIn(root, locator);
  if (matches.length) return matches;
  return framesIn(root).flatMap(({ contentDocument }) =>
    contentDocument ? matchesInOrBelow(contentDocument, locator) : [],
  );
}

/** Every candidate, best first, hidden ones included. Same-origin frames are searched when the page has none. */
export function locateAll(locator: Locator): Element[] {
  const { ref, frame, retarget, taught, spot } = locator;
  if (spot) return [findSpot(spot)];
  if (taught) return [findTaught(taught)];
  const matches = ref ? [elementOf(ref)] : matchesInOrBelow(enterFrames(frame), locator);
  if (!retarget) return matches;
  const inside = matches.flatMap((match) => {
    const ancestor = retarget.closest ? closest(match, retarget.closest) : match;
    return ancestor ? selectPreferred(ancestor, retarget.selector) : [];
  });
  return [...new Set(inside)];
}

export function notFound(what: Locator | Scope, hidden = 0): SidelongError {
  const detail = hidden ? ` ${hidden} hidden or out of view do.` : '';
  const subject = hidden ? 'No visible element' : 'Nothing';
  return new SidelongError(
    'target_not_found',
    `${subject} matches ${clip(JSON.stringify(what), 300)}.${detail}`,
  );
}

/** The first candidate in the viewport. A ref names one element, wherever it is. */
export function locateVisible(locator: Locator): Element {
  const candidates = locateAll(locator);
  const found = locator.ref ? candidates[0] : candidates.find(isVisible);
  if (found) return found;
  throw notFound(locator, candidates.length);
}

/** The first candidate that scrolling could bring into view, or else the first. */
export function locateRendered(locator: Locator): Element {
  const candidates = locateAll(locator);
  const found = candidates.find(isRendered) ?? candidates[0];
  if (found) return found;
  throw notFound(locator);
}

/** The first candidate, visible or not. A role or a name speaks of what is shown, so that comes first. */
export function locateTarget(locator: Locator): Element {
  if (!locator.selector) return locateRendered(locator);
  const [found] = locateAll(locator);
  if (found) return found;
  throw notFound(locator);
}

/** The element that a scope matches, and the root under which its items are sought. */
export function locateScope(scope: Scope, itemSelector?: string): { match: Element; root: Element } {
  const list = scope.selectors?.join(',') || scope.selector || 'body';
  const candidates = selectPreferred(enterFrames(scope.frame), list).filter((each) =>
    passesFilter(each, scope),
  );
  const match = candidates.find((each) => isTag(each, 'body') || isVisible(each));
  if (!match) throw notFound(scope, candidates.length);
  return { match, root: rootOf(match, scope, itemSelector) ?? match };
}

function rootOf(match: Element, scope: Scope, itemSelector?: string): Element | undefined {
  if (scope.root_selector) return closest(match, scope.root_selector);
  if (scope.root_strategy === 'parent') return lineage(match)[1];
  if (scope.root_strategy !== 'nearest_ancestor_containing_items' || !itemSelector) return match;
  return lineage(match)
    .slice(0, scope.max_ancestor_depth + 1)
    .find((each) => selectAll(each, itemSelector).length);
}
