// What a page says without words: icons, pictures and ticked boxes.
import { isTag } from '../../../../page/tree.ts';
import { isLegible } from '../../../../page/visibility.ts';
import type { BlockWriter } from '../blocks/block-writer.ts';
import type { Context } from './structure.ts';

/** Nobody sees a label, so only one of a value's length is believed. */
const MAX_LABEL_CHARS = 80;
const MAX_ICON_HEIGHT = 64;
const SAYS_NOTHING = /\b(?:icon|logo|avatar|image|picture|photo|thumbnail)\b|\.(?:png|jpe?g|gif|svg|webp)$/i;
/** An emoji, or a formula with its TeX. */
const CHARACTERS = /^\p{Extended_Pictographic}\P{L}*$|^\{?\\[a-z]/u;
const TICK_OR_CROSS =
  /\b(?:fa|bi|icon|lucide|mdi|glyphicon)[-_](?:(check|tick|yes)|times|xmark|cross|x|no(?!-))(?:mark)?(?![a-z])/;

function ownLabel(element: Element, tag: string): string {
  const label =
    (tag === 'img' && element.getAttribute('alt')) ||
    element.getAttribute('aria-label') ||
    (tag === 'svg' ? element.querySelector('title')?.textContent : element.getAttribute('title'));
  return label?.trim() ?? '';
}

/** Many icons have their label beside them, in text that is clipped away for all but screen readers. */
function labelBeside({ nextElementSibling, previousElementSibling }: Element): string {
  const beside = [nextElementSibling, previousElementSibling].find((it) =>
    it?.matches('[class*=sr-only], [class*=visually i][class*=hidden i], [class*=screen-reader]'),
  );
  return beside?.textContent.trim() ?? '';
}

/** The words for an icon or a picture that stands for a value. Those of links and buttons only decorate. */
function pictureText({ box, control, inCell, fold }: Context): string {
  const { element, tag, names } = box;
  if (control && !inCell && tag !== 'img') return '';
  const own = ownLabel(element, tag);
  const isCharacters = CHARACTERS.test(own);
  if (control && !inCell && !isCharacters) return '';
  let label = own || labelBeside(element);
  if (!isCharacters && (label.length > MAX_LABEL_CHARS || (!inCell && SAYS_NOTHING.test(label)))) return '';
  const sign = TICK_OR_CROSS.exec(names);
  if (sign) label ||= sign[1] ? '✓' : '✗';
  if (inCell) label ||= /^"(\P{Co}{1,3})"$/u.exec(getComputedStyle(element, '::before').content)?.[1] ?? '';
  if (!label || (tag === 'img' && !element.hasAttribute('src') && !element.hasAttribute('srcset'))) return '';
  const { width, height } = element.getBoundingClientRect();
  if (!fold && Math.min(width, height) < 4) return '';
  // A picture that has not loaded may turn out to be of any size.
  const isSized = !isTag(element, 'img') || element.naturalWidth || element.hasAttribute('height');
  return isCharacters ? label : inCell || (isSized && height <= MAX_ICON_HEIGHT) ? ` ${label} ` : '';
}

/** The state of a checkbox, a radio button or a switch, whoever draws it. */
function tickOf(element: Element, role: string): string | undefined {
  if (isTag(element, 'input')) {
    // A script's own checkbox keeps a native twin for the form.
    if (!/^(?:checkbox|radio)$/.test(element.type) || element.ariaHidden === 'true') return undefined;
    return element.indeterminate ? '⊟' : element.checked ? '☑' : '☐';
  }
  if (!/^(?:checkbox|radio|switch)$/.test(role)) return undefined;
  return element.ariaChecked === 'mixed' ? '⊟' : element.ariaChecked === 'true' ? '☑' : '☐';
}

/** The label that is drawn in place of a hidden checkbox. */
function drawnLabel(input: Element): Element | undefined {
  const label = [input.nextElementSibling, input.previousElementSibling].find(
    (it) => it && isTag(it, 'label') && it.htmlFor === input.id,
  );
  return label ?? input.closest('label') ?? undefined;
}

function labelFollows(tick: Element): boolean {
  if (tick.textContent.trim()) return true;
  if (drawnLabel(tick) === tick.previousElementSibling) return false;
  for (let at: Element | null = tick; at && !at.textContent.trim(); at = at.parentElement) {
    for (let next = at.nextSibling; next; next = next.nextSibling)
      if (next.nodeType !== Node.COMMENT_NODE && next.textContent?.trim()) return true;
  }
  return false;
}

/** Writes a tick on the line of its label, whichever side of it that is on. */
function writeTick(tick: string, element: Element, context: Context, writer: BlockWriter): void {
  const follows = labelFollows(element);
  if (!follows) writer.rejoin();
  writer.write(` ${tick} `, element, context);
  writer.holds = follows;
}

/** Writes what the element says without words, and gives true if that stands for all that is in it. */
export function writeSign(context: Context, writer: BlockWriter): boolean {
  const { box, paint, fold } = context;
  const tick = tickOf(box.element, box.role);
  const isPicture = box.tag !== 'input' && !/checkbox|radio|switch/.test(box.role);
  const words = tick ?? (isPicture ? pictureText(context) : '');
  if (!words || (paint && fold !== 'invisible' && paint.style.visibility !== 'visible')) return false;
  if (tick) writeTick(tick, box.element, context, writer);
  else writer.write(words, box.element, context);
  return !tick;
}

/** A checkbox is often hidden, and drawn by its label or by a picture under it. */
export function writeHiddenTick(input: Element, outer: Context, writer: BlockWriter): void {
  const tick = tickOf(input, '');
  const isDrawn = tick && (drawnLabel(input) ?? input).checkVisibility();
  if (isDrawn && (!outer.paint || isLegible(outer.paint, outer.fold))) writeTick(tick, input, outer, writer);
}
