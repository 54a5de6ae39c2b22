import { type AnyNode, type Element, isTag, isText, type ParentNode } from 'domhandler';
import { findAll, findOne } from 'domutils';
import { parse } from 'parse5';
import { adapter } from 'parse5-htmlparser2-tree-adapter';
import { fenced } from '../../lib/base/markdown.ts';
import { MAX_COLSPAN } from '../../lib/page/table-grid.ts';
import type { Block, Read } from './read.ts';

const MAX_DEPTH = 600;
const NO_TEXT =
  /^(?:head|title|script|style|template|noscript|svg|canvas|iframe|select|textarea|button|dialog|nav|annotation)$/;
const SITE_FRAME = /^(?:navigation|banner|contentinfo|search|dialog)$/;
const HIDDEN_CLASS = /(?:^|\s)(?:sr-only|visually-hidden|headerlink|hash-link)(?:\s|$)/;
const INLINE =
  /^(?:a|abbr|b|bd[io]|cite|code|data|del|dfn|em|font|i|ins|kbd|label|m[a-z]{1,6}|q|s|samp|small|span|strong|su[bp]|time|tt|u|var|wbr)$/;

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();
/** A page's text must not read as Markdown. */
const escaped = (text: string): string => text.replace(/[\\`[\]|]|~(?=~)/g, '\\$&');

const isIgnored = ({ attribs }: Element): boolean => 'data-sidelong-ignore' in attribs;

function isHidden({ attribs }: Element): boolean {
  const hidden = 'hidden' in attribs || /display:\s*none|visibility:\s*hidden/.test(attribs.style ?? '');
  // A tab's panel is hidden until it is picked.
  return hidden && attribs.hidden !== 'until-found' && !/^(?:tabpanel|region)$/.test(attribs.role ?? '');
}

function isLeftOut(element: Element, inContent: boolean): boolean {
  const { name, attribs } = element;
  if (isIgnored(element) || isHidden(element)) return true;
  // An accordion's question is a button.
  if ('aria-expanded' in attribs && name === 'button') return !inContent;
  return (
    NO_TEXT.test(name) ||
    SITE_FRAME.test(attribs.role ?? '') ||
    HIDDEN_CLASS.test(attribs.class ?? '') ||
    (!inContent && /^(?:header|footer|aside)$/.test(name))
  );
}

/** Whether the element, or one around it and below `top`, passes the test. */
function isWithin(element: Element, test: (it: Element) => boolean, top?: Element): boolean {
  for (let it: AnyNode | null = element; it && it !== top; it = it.parent)
    if (isTag(it) && test(it)) return true;
  return false;
}

/** Plain text, less what is left out. `keeps` makes exceptions, but not for what is ignored or hidden. */
function textIn(nodes: AnyNode[], keeps?: (it: Element) => boolean): string {
  const isRead = (it: Element): boolean =>
    keeps?.(it) ? !isIgnored(it) && !isHidden(it) : !isLeftOut(it, true);
  return nodes
    .map((node) =>
      isText(node) ? node.data : isTag(node) && isRead(node) ? textIn(node.children, keeps) : '',
    )
    .join('');
}

const headingOf = ({ children }: ParentNode): string =>
  squeezed(textIn(children, ({ name }) => name === 'button'));

/** The blocks of text below `root`, as Markdown. */
function blocksIn(root: AnyNode, rootIsContent: boolean, rootDepth = 0): Block[] {
  const blocks: Block[] = [];
  let line = { text: '', linked: 0, prefix: '' };

  function endLine(): void {
    const text = squeezed(line.text).replace(/^(?=[#>+*-] |\d+\. )/, '\u200b');
    // A line that is only a link belongs to a menu.
    if (text && line.linked < 0.9 * text.replace(/\s/g, '').length)
      blocks.push({ markdown: line.prefix + text });
    line = { text: '', linked: 0, prefix: text ? '' : line.prefix };
  }

  function addTable(table: Element, depth: number): void {
    for (const child of table.children)
      if (isTag(child) && child.name === 'caption') walk(child, true, false, depth);
    const isOut = (part: Element): boolean => isWithin(part, (it) => isLeftOut(it, true), table);
    // What is only ignored keeps its place, so that the other cells stay in their columns.
    const hasPlace = (part: Element): boolean =>
      !isWithin(part, (it) => isHidden(it) || NO_TEXT.test(it.name), table);
    const trs = findAll((it) => it.name === 'tr' && hasPlace(it), table.children);
    const rows = trs.map(({ children }) => children.filter(isTag).filter(hasPlace));
    // A cell's whole value may be a link, or an icon's name for screen readers.
    const textOf = (cell: Element): string =>
      blocksIn(cell, true, depth)
        .map(({ markdown }) => markdown)
        .join(' ')
        .replace(/\s+/g, ' ') ||
      escaped(
        squeezed(textIn(cell.children, ({ attribs }) => /sr-only|visually-hidden/.test(attribs.class ?? ''))),
      );
    const grid: string[][] = rows.map(() => []);
    for (const [y, cells] of rows.entries()) {
      for (const cell of cells) {
        let x = 0;
        while (grid[y]?.[x] !== undefined) x++;
        const { rowspan, colspan } = cell.attribs;
        // A span ends with its group of rows, and one of 0 reaches that far.
        const down = rowspan === '0' ? rows.length : Math.max(Number(rowspan) || 1, 1);
        const across = Math.min(Number(colspan) || 1, MAX_COLSPAN);
        const text = isOut(cell) ? '' : textOf(cell);
        for (const [below, row] of grid.slice(y, y + down).entries())
          if (trs[y + below]?.parent === trs[y]?.parent)
            for (let at = x; at < x + across; at++) row[at] = text;
      }
    }
    const [first = []] = grid;
    const [top = []] = rows;
    // A header may have blank cells, as in its corner. But a lone <th> before blanks names its row.
    const isHeader =
      top.some((cell) => isWithin(cell, ({ name }) => name === 'thead', table)) ||
      (top.every((cell) => cell.name === 'th' || isOut(cell) || !textOf(cell)) &&
        top.some(({ name }, x) => name === 'th' && (x > 0 || top.length === 1)));
    const hasHeader = isHeader && grid.length > 1;
    const head = `|${first.map((cell) => (hasHeader ? cell : '')).join('|')}|\n${'|-'.repeat(first.length)}|`;
    for (const row of grid.slice(hasHeader ? 1 : 0))
      if (row.join('')) blocks.push({ markdown: `|${row.join('|')}|`, head });
  }

  function walk(node: AnyNode, inContent: boolean, inLink: boolean, depth: number): void {
    if (isText(node)) {
      line.text += escaped(node.data);
      if (inLink) line.linked += escaped(node.data).replace(/\s/g, '').length;
    }
    if (depth > MAX_DEPTH) throw new Error(`It is nested more than ${MAX_DEPTH} levels deep.`);
    if (!('children' in node) || (isTag(node) && node !== root && isLeftOut(node, inContent))) return;
    const name = isTag(node) ? node.name : '';
    const isBlock = name === 'main' || name === 'menu' || !(INLINE.test(name) || name === 'img');
    if (isBlock) endLine();
    if (name === 'li') line.prefix = '- ';
    if (name === 'sup' && /^[-−]?\d+$/.test(textIn(node.children))) line.text += '^';
    const mark = name === 'del' || name === 's' ? '~~' : '';
    line.text += mark;
    if (name === 'pre')
      blocks.push({ markdown: fenced(textIn(node.children).replace(/^\n+|\s+$/g, ''), ''), isCode: true });
    else if (/^h[1-6]$/.test(name) || name === 'summary') {
      const heading = headingOf(node).replace(/\s*[#¶§\u200b]$/, '');
      if (heading) blocks.push({ markdown: escaped(heading), isHeading: true });
    } else if (
      isTag(node) &&
      name === 'table' &&
      !findOne((it) => /^(?:table|h[1-6]|pre)$/.test(it.name), node.children)
    )
      addTable(node, depth + 1);
    else {
      const isLink =
        isTag(node) &&
        name === 'a' &&
        'href' in node.attribs &&
        !/^(?:mailto|tel):/.test(node.attribs.href ?? '');
      for (const child of node.children)
        walk(child, inContent || /^(?:article|section)$/.test(name), inLink || isLink, depth + 1);
    }
    line.text += mark;
    if (isBlock) endLine();
  }

  walk(root, rootIsContent, false, rootDepth);
  endLine();
  return blocks;
}

export function readHtml(html: string): Read {
  // Some sites put their <main> inside <noscript>, for crawlers.
  const page = parse(html, { treeAdapter: adapter, scriptingEnabled: false });
  const all = findAll(() => true, page.children);
  const named = (name: string): Element[] => all.filter((element) => element.name === name);
  const metas = named('meta').map(({ attribs }) => attribs);
  const robots = metas
    .filter(({ name }) => /^(?:robots|sidelong)$/i.test(name ?? ''))
    .map(({ content }) => content);
  const main = all.find(
    ({ name, attribs }) => (name === 'main' || attribs.role === 'main') && !('hidden' in attribs),
  );
  // Pages hide as a whole until they have loaded, which says nothing of their <title> or <main>.
  const [title] = [...named('title'), ...named('h1').filter((h1) => !isWithin(h1, isHidden, main))]
    .filter((element) => !isWithin(element, (it) => isIgnored(it) || /^(?:svg|template)$/.test(it.name)))
    .map(headingOf)
    .filter(Boolean);
  const refresh = named('meta')
    .filter((meta) => !isWithin(meta, ({ name }) => name === 'noscript'))
    .find(({ attribs }) => attribs['http-equiv']?.toLowerCase() === 'refresh')?.attribs.content;
  const forward = /^\s*[0-5]\s*[;,]\s*url\s*=\s*['"]?([^'"]+)/i.exec(refresh ?? '')?.[1];
  return {
    title,
    blocks: forward || (main && isWithin(main, isIgnored)) ? [] : blocksIn(main ?? page, Boolean(main)),
    robots: robots.join(),
    base: named('base')[0]?.attribs.href,
    canonical: named('link').find(({ attribs }) => attribs.rel?.toLowerCase() === 'canonical')?.attribs.href,
    links: [...named('a').flatMap(({ attribs }) => attribs.href ?? []), ...(forward ? [forward] : [])],
  };
}
