import type { Box } from './outline.ts';

export const isText = (node: Node): node is Text => node.nodeType === Node.TEXT_NODE;

/** The `frame` of a frameset has all that the reader uses of an `iframe`. */
export function isFrame(element: Element): element is HTMLIFrameElement {
  return /^i?frame$/.test(element.localName) && 'contentDocument' in element;
}

export const UNREAD = new Set(
  'head script style template link meta title desc defs symbol metadata path audio datalist rp rt source'.split(
    ' ',
  ),
);

/** These show something other than their children. */
export const REPLACED = new Set(
  'img svg input select textarea progress meter iframe frame video canvas embed object br math'.split(' '),
);

/** MathML, or what KaTeX and MathJax draw from loose glyphs. */
export function isFormula({ element, tag, names }: Box): boolean {
  if (tag === 'math' || tag === 'mjx-container') return true;
  if (tag !== 'span' && tag !== 'div') return false;
  return /\s(?:katex|MathJax(?:_CHTML|_SVG)?)(?!\S)/.test(names) || element.hasAttribute('data-formula');
}

/** Opens closed shadow roots too, where the platform allows it. */
export type ShadowOpener = (element: Element) => ShadowRoot | null;
