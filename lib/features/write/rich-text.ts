// A model sees plain text. Its changes are made in a copy of the original, so links and formatting stay.
import { escapeRegExp } from '../../base/escape-regexp.ts';
import { changesBetween, isMostlyKept } from './changes.ts';

const BLOCKS = 'p, div, li, h1, h2, h3, h4, h5, h6, blockquote, pre, td, th';
const PHRASES = 'a, b, strong, i, em, u, s, code, [contenteditable]';
const FORMATTING =
  'a, b, strong, i, em, u, s, code, img, li, h1, h2, h3, h4, h5, h6, blockquote, table, [style], [contenteditable]';

/** One character of the text, and the node that holds it. A break between blocks has none. */
interface Character {
  text: string;
  node?: Node;
}

function charactersOf(root: Node): Character[] {
  const all: Character[] = [];
  let isBlockEnd = false;
  function add(text: string, node: Node): void {
    if (isBlockEnd && all.length) all.push({ text: '\n' });
    isBlockEnd = false;
    all.push({ text, node });
  }
  function visit(node: Node): void {
    const isBlock = 'matches' in node && (node as Element).matches(BLOCKS);
    const isLayout = /^\s*\n\s*$/.test(node.nodeValue ?? '');
    if (node.nodeName === '#text' && !isLayout)
      for (const text of node.nodeValue?.split('') ?? []) add(text, node);
    // A break that ends a block only keeps an empty one open.
    if (node.nodeName === 'BR' && (node.nextSibling || !node.previousSibling))
      add(node.nextSibling ? '\n' : '', node);
    isBlockEnd ||= isBlock;
    for (const child of node.childNodes) visit(child);
    isBlockEnd ||= isBlock;
  }
  visit(root);
  return all.filter(({ text }) => text);
}

export const textOf = (root: Node): string =>
  charactersOf(root)
    .map(({ text }) => text.replace('\u00a0', ' '))
    .join('');

export const isFormatted = (copy: Element): boolean => Boolean(copy.querySelector(FORMATTING));

/** What each text node or break holds once the text reads as `wanted`. New words take the form of those they replace. */
function contentsFor(copy: Element, wanted: string): Map<Node, string> {
  const characters = charactersOf(copy);
  const contents = new Map<Node, string>(characters.flatMap(({ node }) => (node ? [[node, '']] : [])));
  const isText = (each?: Character): boolean => each?.node?.nodeName === '#text';
  let at = 0;
  let home = characters.find(isText)?.node;
  for (const { value, added, removed } of changesBetween(textOf(copy), wanted)) {
    const own = added ? [] : characters.slice(at, at + value.length);
    at += own.length;
    if (removed) home = own.find(isText)?.node ?? home;
    else if (added && home) contents.set(home, contents.get(home) + value);
    else {
      for (const { text, node } of own) if (node) contents.set(node, contents.get(node) + text);
      const last = own.at(-1);
      // Words that follow a link do not join it.
      const goesOn = isText(last) && !(last?.node?.parentElement?.closest('a') && isText(characters[at]));
      home = (goesOn ? last : characters.slice(at).find(isText))?.node ?? home;
    }
  }
  return contents;
}

function rewordInPlace(copy: Element, wanted: string): void {
  for (const [node, text] of contentsFor(copy, wanted)) {
    const lines = text
      .split('\n')
      .flatMap((line, at) => (at ? [copy.ownerDocument.createElement('br'), line] : line));
    let around = node.parentElement;
    (node as ChildNode).replaceWith(...lines.filter(Boolean));
    while (around && around !== copy && !around.childNodes.length) {
      const empty = around;
      around = empty.parentElement;
      empty.remove();
    }
  }
}

/** New lines, in which only whole phrases that come again have their link or formatting. Pictures go last. */
function writtenAnew(original: Element, wanted: string): Element {
  const copy = original.cloneNode() as Element;
  const create = (name: string): Element => copy.ownerDocument.createElement(name);
  const phrases = new Map(
    Array.from(original.querySelectorAll(PHRASES), (each) => [textOf(each).trim(), each]),
  );
  phrases.delete('');
  const any =
    Array.from(phrases.keys(), escapeRegExp)
      .sort((a, b) => b.length - a.length)
      .join('|') || '(?!)';
  const splitter = new RegExp(`(?<![\\p{L}\\d])(${any})(?![\\p{L}\\d])`, 'u');
  for (const text of wanted.split('\n')) {
    const line = copy.appendChild(create(original.querySelector('p, li') ? 'p' : 'div'));
    line.append(...text.split(splitter).map((part) => phrases.get(part)?.cloneNode(true) ?? part));
    if (!text) line.append(create('br'));
  }
  for (const picture of original.querySelectorAll('img')) copy.lastElementChild?.append(picture.cloneNode());
  return copy;
}

/** A copy that reads as `wanted`, which stays text. It keeps its blocks if most words stay, and stay in them. */
export function reworded(original: Element, wanted: string): Element {
  const copy = original.cloneNode(true) as Element;
  const linesOf = (text: string): string => text.trim().replace(/\s*\n\s*/g, '\n');
  if (isMostlyKept(changesBetween(textOf(original), wanted), wanted)) rewordInPlace(copy, wanted);
  return linesOf(textOf(copy)) === linesOf(wanted) ? copy : writtenAnew(original, wanted);
}
