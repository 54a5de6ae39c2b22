import { Readability } from '@mozilla/readability';
import Defuddle from 'defuddle';

const BLOCK =
  /^(?:address|article|aside|blockquote|br|caption|d[dlt]|details|div|figcaption|figure|footer|form|h[1-6]|header|hr|li|main|nav|[ou]l|p|pre|section|summary|table|t[dhr])$/;

function textOf(node: Node): string {
  if (!(node instanceof Element)) return node instanceof Text ? node.data : '';
  if (node.localName === 'style' || node.localName === 'script') return '';
  const text = Array.from(node.childNodes, textOf).join('');
  return BLOCK.test(node.localName) ? `\n${text}\n` : text;
}

/** The libraries return HTML. Turning it into text is not counted in their time. */
export const htmlToText = (html: string): string =>
  textOf(new DOMParser().parseFromString(html, 'text/html').body);

export const defuddle = (): string => new Defuddle(document, { useAsync: false }).parse().content;

export const readability = (): string =>
  new Readability(document.cloneNode(true) as Document).parse()?.content ?? '';
