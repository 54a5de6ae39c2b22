import { SidelongError } from '../base/failure.ts';
import { secretKind } from '../base/secrets/fields.ts';
import type { SecretKind } from '../base/secrets/names.ts';
import { isEditingHost, isTag, outerLineage, treeOf } from './tree.ts';

export const OWN_INTERFACE = '[data-sidelong], sidelong-chat';
export const FIELDS = 'input, textarea, select, [contenteditable]';

/** Whether the element is part of Sidelong. An agent that could reach it could approve itself. */
export function isOwnInterface(element: Element): boolean {
  return outerLineage(element).some(isOwnRoot);
}

export function isOwnRoot(element: Element): boolean {
  return element.localName === 'sidelong-chat' || element.hasAttribute('data-sidelong');
}

/** The elements that `aria-labelledby` names. */
export function labellers(element: Element): Element[] {
  const ids = element.getAttribute('aria-labelledby')?.split(/\s+/) ?? [];
  return ids.flatMap((id) => treeOf(element).getElementById(id) ?? []);
}

/** A field stays secret after "Show password" has turned it into a plain one. */
const seenMasked = new WeakSet<Element>();

export function secretOf(element: Element): SecretKind | undefined {
  const native = isTag(element, 'input', 'textarea', 'select');
  if (!native && !(element.hasAttribute('contenteditable') && isEditingHost(element))) return undefined;

  const masked =
    element.matches('input[type=password i]') ||
    /disc|circle|square/.test(getComputedStyle(element).getPropertyValue('-webkit-text-security'));
  if (masked) seenMasked.add(element);
  const labels = [...((native && element.labels) || []), ...labellers(element)];
  const kind = secretKind({
    attribute: (name) => element.getAttribute(name),
    // A label that wraps a select also holds the text of its options.
    labels: labels.map((label) => label.textContent.replace(element.textContent, '')),
    value: native ? element.value : element.textContent,
  });
  return kind ?? (seenMasked.has(element) ? 'password' : undefined);
}

/** Whether this is a password or card field. It may be found and focused, but never read or filled. */
export function isSecretField(element: Element): boolean {
  return secretOf(element) !== undefined;
}

/** For walks from the top down: whether what is inside this element must be left out. */
export function isSealed(element: Element): boolean {
  return isOwnRoot(element) || isSecretField(element);
}

/** Whether a search may return the element. The chosen option of a card's expiry month is as secret as its value. */
export function isFindable(element: Element): boolean {
  const field = element.parentElement?.closest(FIELDS);
  return !isOwnInterface(element) && !(field && isSecretField(field));
}

export function refuseSecret(element: Element): void {
  if (!isSecretField(element)) return;
  throw new SidelongError(
    'sensitive_field',
    'Password and card fields are never read or filled. Ask the user to do this part.',
  );
}
