// Numbers whose value depends on where and how large their digits are drawn.
import type { BlockWriter, Setting } from '../blocks/block-writer.ts';

const CURRENCY = /\p{Sc}|\b(?:[A-Z]{3}|kr|zł|Kč|Fr|Rs)(?!\p{L})/u;
/** A longer text above the line is a remark, not an exponent. */
const MAX_SCRIPT_CHARS = 20;

const sizeOf = (element: Element | null): number =>
  element ? Number.parseFloat(getComputedStyle(element).fontSize) : 0;

function boundsOf(node: Node): DOMRect {
  const range = new Range();
  range.selectNodeContents(node);
  return range.getBoundingClientRect();
}

/** The first characters after a node, from its next siblings or its parent's. */
function textAfter({ nextSibling: next, parentNode: parent }: Node): string {
  const text = next
    ? next.textContent + (next.nextSibling?.textContent ?? '')
    : parent?.nextSibling?.textContent;
  return text?.trimStart().slice(0, 4) ?? '';
}

/** Whether the amount that `before` ends in is money: a currency stands beside it, or a box calls it a price. */
function isMoney(before: string, rest: Element, { box }: Setting): boolean {
  const lead = /(.{0,4}?)\d[\d.,'’\s]*$/.exec(before)?.[1];
  if (lead === undefined || /\d[.,]\d\d$/.test(before)) return false;
  return CURRENCY.test(`${lead} ${textAfter(rest)}`) || /price/i.test(box.names + box.parent?.names);
}

/**
 * Shops draw a price in pieces: the currency, the whole amount, and small cents with no point. If `text` is
 * such a piece, joins it to the one before, and gives it with the point that it lacks.
 */
export function joinPrice(text: string, node: Node, setting: Setting, writer: BlockWriter): string {
  const piece = text.trim();
  const earlier = writer.last?.runs.at(-1)?.node;
  if (!earlier || !/^(?:[.,]?\d[\d.,]*|[.,])\s?\p{Sc}?$/u.test(piece)) return text;
  const before = writer.tail();
  const { element } = setting.box;
  const isCents =
    /^\d\d(?![\d.,])/.test(piece) &&
    /\d$/.test(before) &&
    (setting.box.tag === 'sup' || sizeOf(element) < 0.9 * sizeOf(earlier.parentElement)) &&
    isMoney(piece.length > 2 ? `$${/[\d.,]*$/.exec(before)}` : before, element, setting);
  const continues = (/^\d/.test(piece) ? /(?:^|\D\D)\p{Sc}$|\d[.,]$/u : /\d$/).test(before);
  if (!isCents && (!continues || (writer.isOpen && !writer.spaceDue))) return text;
  const [left, right] = [boundsOf(earlier), boundsOf(node)];
  // A space between them would be wider, unless it is the cents' margin.
  const reach = sizeOf(element) * (isCents ? 0.8 : 0.2);
  if (Math.abs(right.left - left.right) > reach || right.top > left.bottom) return text;
  writer.rejoin();
  // A point that already groups the thousands cannot mark the cents too.
  return (isCents ? (/\.\d{3}$/.test(before) ? ',' : '.') : '') + text.trimStart();
}

function shiftOf({ box: { element, tag } }: Setting, style?: CSSStyleDeclaration): '^' | '_' | undefined {
  if (tag === 'sup' || tag === 'sub') return tag === 'sup' ? '^' : '_';
  if (!style || (element.firstChild?.nodeValue?.length ?? Infinity) > MAX_SCRIPT_CHARS) return undefined;
  const { verticalAlign } = style;
  if (verticalAlign === 'super' || verticalAlign === 'sub') return verticalAlign === 'sub' ? '_' : '^';
  const lift = /top/.test(verticalAlign)
    ? 1
    : Number.parseFloat(verticalAlign) || -Number.parseFloat(style.top);
  if (!lift || sizeOf(element) > 0.9 * sizeOf(element.parentElement)) return undefined;
  return lift > 0 ? '^' : '_';
}

/** Marks text above or below the line, or ten to the power of three would read as 103. */
export function enterScript(
  setting: Setting,
  writer: BlockWriter,
  style?: CSSStyleDeclaration,
): (() => void) | undefined {
  const shift = shiftOf(setting, style);
  if (!shift) return undefined;
  const { element } = setting.box;
  const text = element.textContent.trim();
  const before = writer.tail();
  const after = textAfter(element);
  if (shift === '^' && /^\d+$/.test(text) && /^[/⁄]/.test(after) && element.nextElementSibling) {
    // A numerator, which must not run on from a whole number.
    writer.spaceDue = /\d$/.test(before);
    return () => {};
  }
  const isPlain =
    text.length > MAX_SCRIPT_CHARS ||
    !/^[-−+(]*[\p{L}\p{N}]|^[-−+]$/u.test(text) ||
    /[/⁄\p{Sc}]$/u.test(before) ||
    (shift === '_'
      ? /\p{L}$/u.test(before) && /^\d+$/.test(text) && !/^\d/.test(after)
      : /^(?:TM|SM)$/.test(text) ||
        (/\d$/.test(before) && /^(?:st|nd|rd|th|er|re|e|ème)$/.test(text) && !/^[=+]/.test(after)));
  if (isPlain || (/^\d\d$/.test(text) && isMoney(before, element, setting))) return undefined;
  // Brackets say where it ends.
  const isBare =
    /^(?:[-−]?\d+|\p{L}|[-−+]|\(.*\))$/u.test(text) &&
    !/^[\p{L}\p{N}]/u.test(element.nextSibling?.textContent ?? '');
  writer.write(isBare ? shift : `${shift}(`, element, setting);
  return () => void (isBare || writer.write(')', element, setting));
}
