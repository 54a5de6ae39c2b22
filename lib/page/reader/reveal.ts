import type { Passage } from '../content.ts';
import { plainText } from './plain-text.ts';

export function reveal(passage: Passage): boolean {
  const text = plainText(passage.markdown).trim();
  const element = [...document.body.querySelectorAll('*')].findLast((it) => it.textContent.includes(text));
  if (!element) return false;
  const range = new Range();
  range.selectNodeContents(element);
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('::highlight(sidelong-passage){background:#ffe58a;color:#000}');
  document.adoptedStyleSheets.push(sheet);
  CSS.highlights.set('sidelong-passage', new Highlight(range));
  element.scrollIntoView({ block: 'center' });
  return true;
}
