import { type Consequence, consequenceOf } from '../../../page/consequence.ts';
import { boxOf } from '../../../page/geometry.ts';
import { isSealed } from '../../../page/off-limits.ts';
import { isTag } from '../../../page/tree.ts';

// What a person sees in a picture, its author has usually spelled out in a class or a file name.

const MAX_ICON_PX = 48;
const MAX_PARTS = 12;
const MAX_WORDS = 5;
const ICON_CLASS = /icon|^(?:fa|bi|bx|la|mdi|oi|ph|pi|ri|ti|feather|lucide|i)-/i;
const FILLER =
  /^(?:.|.*\d.*|\w*icons?|fa[srlbd]?|bi|bx|la|mdi|oi|ph|pi|ri|ti|jp|ui|js|feather|lucide|mui|css|svg|img|root|btn|button|fw|xs|sm|md|lg|xl|font|size|small|medium|large|outlined?|solid|regular|filled|fill|alt|components|space)$/;
const DELETES = /\b(?:trash\w*|bin|garbage|dustbin|del)\b|🗑/u;
const ACTS =
  /\b(?:add|archive|bin|check|clear|close|copy|delete|dots|download|drag|edit|ellipsis|flag|grip|handle|heart|menu|minus|more|pen|pencil|pin|plus|remove|star|times|trash|xmark)\b/;
const SENDS = /\b(?:send|paper ?plane)\b/;

function wordsIn(text: string | null | undefined): string {
  const words = (text ?? '')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .toLowerCase()
    .split(/[^\p{L}\d]+/u);
  return [...new Set(words.filter((word) => word && !FILLER.test(word)))].slice(0, MAX_WORDS).join(' ');
}

function fileName(url: string | null | undefined): string | undefined {
  return url?.includes('data:') ? undefined : url?.match(/([\w-]{1,60})\.(?:svg|png|gif|webp|ico)\b/)?.[1];
}

function ownHint(element: Element): string {
  const attribute = (name: string): string | null => element.getAttribute(name);
  const isSvg = element.localName === 'svg';
  const sources = [
    attribute('data-icon') ?? attribute('icon'),
    isSvg ? attribute('data-testid') : undefined,
    element.localName === 'use' ? (attribute('href') ?? attribute('xlink:href'))?.split('#')[1] : undefined,
    isTag(element, 'img', 'input') ? fileName(attribute('src')) : undefined,
    isSvg || [...element.classList].some((name) => ICON_CLASS.test(name)) ? attribute('class') : undefined,
  ];
  return sources.map(wordsIn).find(Boolean) ?? wordsIn(fileName(getComputedStyle(element).backgroundImage));
}

/** What the icon in an element with no words shows. Empty if nothing says. */
function iconHint(element: Element): string {
  const parts = [element, ...element.querySelectorAll('*')];
  if (parts.length > MAX_PARTS && element.localName !== 'svg') return '';
  const hints = parts.slice(0, MAX_PARTS).map((part) => (isSealed(part) ? '' : ownHint(part)));
  return wordsIn(hints.join(' '));
}

const hasWords = (element: Element): boolean =>
  element.localName !== 'svg' && /[\p{L}\p{N}]/u.test(element.textContent);

/** Whether it is a small picture of which something can be said. */
export function isIcon(element: Element): boolean {
  if (element.childElementCount > 1 && element.localName !== 'svg') return false;
  const { width, height } = element.getBoundingClientRect();
  if (!width || !height || Math.max(width, height) > MAX_ICON_PX) return false;
  if (element.querySelector('a, button, input, select, textarea, [role]:not([role=img])')) return false;
  return (
    (!hasWords(element) || element.querySelector('svg > title') !== null) &&
    (element.matches('[title], [aria-label]') || iconHint(element) !== '')
  );
}

/** Whether an icon beside a label does something of its own. */
export const mayAct = (icon: Element): boolean =>
  icon.matches('[title], [aria-label], [onclick], [tabindex]') || ACTS.test(iconHint(icon));

const markupHint = (element: Element | null): string =>
  wordsIn(element?.getAttribute('data-action') ?? element?.getAttribute('id')) ||
  wordsIn(element?.getAttribute('class'));

function placeOf(element: Element): string {
  const { x, y, width, height } = boxOf(element);
  const third = (at: number, whole: number): number => Math.min(Math.max(Math.floor((3 * at) / whole), 0), 2);
  const row = ['top', 'middle', 'bottom'][
    third(y + height / 2 + scrollY, document.documentElement.scrollHeight)
  ];
  return `${row} ${['left', 'centre', 'right'][third(x + width / 2, innerWidth)]}`;
}

export const iconName = (element: Element): string => iconHint(element).replace(/.$/, '$& icon');

/** What to call something that can be pressed and has no name. */
export function hintOf(element: Element): string {
  const inMarkup = element.getAttribute('href')?.replace(/^(?:#|javascript:.*)$/s, '') || markupHint(element);
  return iconName(element) || inMarkup || markupHint(element.parentElement) || `unnamed, ${placeOf(element)}`;
}

/** What an element with no words plainly does, by its picture. */
export function iconConsequence(element: Element): Consequence | undefined {
  if (hasWords(element)) return undefined;
  const icon = iconHint(element);
  const all = `${icon} ${markupHint(element)} ${element.textContent}`;
  if (DELETES.test(all) || consequenceOf(all) === 'delete') return 'delete';
  return SENDS.test(icon) ? 'send' : undefined;
}
