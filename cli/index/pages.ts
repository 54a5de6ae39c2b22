// From what was read to what is indexed: each page once, less what the whole site repeats, in passages.
import { hash } from 'node:crypto';
import { unescape as percentDecoded } from 'node:querystring';
import { fenced } from '../../lib/base/markdown.ts';
import { httpUrl } from '../../lib/base/url.ts';
import { splitText } from '../../lib/features/reading/reader/split.ts';
import type { IndexedPage, IndexedPassage } from '../../lib/features/site-search/files/format.ts';
import { type Block, forbids, type Page } from './read.ts';

/** A line on this share of the pages, and on three at least, is part of the site's frame. */
const REPEATED_SHARE = 0.6;
/** Short lines gather until a passage has this much text. */
const GATHERED_CHARS = 300;
const MAX_TITLE_CHARS = 200;

/** The spellings of one page's path come to the same. */
const keyOf = (path: string): string =>
  percentDecoded(path).replace(/(?:(?:^|\/)index)?\.(?:html?|md)$|\/$/i, '');

/** The key of a page's canonical address, with the site standing at `root`. The host may be any. */
function canonicalOf({ canonical, path }: Page, root = '/'): string | undefined {
  const url = canonical && httpUrl(canonical, `https://site.invalid${root}${path}`);
  return url ? keyOf(url.pathname + url.search) : undefined;
}

/** The sub-path at which the site stands: the one under which most canonical addresses name its pages. */
function rootOf(pages: Page[], byKey: Map<string, Page>): string {
  const votes = new Map<string, number>();
  for (const page of pages) {
    const names = canonicalOf(page)?.split('/') ?? [];
    for (let at = 1; at <= names.length; at++) {
      const [root, key] = [`${names.slice(0, at).join('/')}/`, names.slice(at).join('/')];
      // Most pages name themselves. Any address could be the home page's, so only its own counts.
      const weight = key === keyOf(page.path) ? 2 : key && byKey.has(key) ? 1 : 0;
      if (weight) votes.set(root, (votes.get(root) ?? 0) + weight);
    }
  }
  return [...votes].sort(([a, x], [b, y]) => y - x || a.length - b.length)[0]?.[0] ?? '/';
}

function distinct(all: Page[]): Page[] {
  // Of copies, the one with the plainest address stays, and a page before its Markdown.
  const rank = ({ path }: Page): number => path.length + (/\?|\.md$/.test(path) ? 1000 : 0);
  const sorted = all.toSorted((a, b) => rank(a) - rank(b) || (a.path < b.path ? -1 : 1));
  const byKey = new Map(sorted.toReversed().map((page) => [keyOf(page.path), page]));
  const root = rootOf(sorted, byKey);
  const originalOf = (page: Page): Page => {
    const key = canonicalOf(page, root);
    return (key !== undefined && `${key}/`.startsWith(root) && byKey.get(key.slice(root.length))) || page;
  };
  const texts = new Set<string>();
  return sorted.filter((page) => {
    const original = originalOf(page);
    const isCopy = original !== page && originalOf(original) === original;
    if (isCopy || forbids(page.robots, 'noindex')) return false;
    if (page.path.endsWith('.md') && byKey.get(keyOf(page.path)) !== page) return false;
    return texts.size < texts.add(hash('sha1', page.blocks.map(({ markdown }) => markdown).join('\n'))).size;
  });
}

function piecesOf({ markdown, isCode }: Block): string[] {
  return isCode
    ? splitText(markdown.replace(/^.*\n|\n.*$/g, '')).map((code) => fenced(code, ''))
    : splitText(markdown);
}

function toPassages(blocks: Block[]): IndexedPassage[] {
  const passages: IndexedPassage[] = [];
  let heading: string | undefined;
  let open: { passage: IndexedPassage; head?: string } | undefined;
  for (const block of blocks) {
    const { isHeading, isCode, head, page } = block;
    if (isHeading) heading = block.markdown.slice(0, MAX_TITLE_CHARS);
    if (isHeading || open?.head !== head) open = undefined;
    for (const piece of isHeading ? [] : piecesOf(block)) {
      // What a colon announces stays with it.
      const { markdown = '' } = open?.passage ?? {};
      if (open && (markdown.length + piece.length / 4 < GATHERED_CHARS || markdown.endsWith(':')))
        open.passage.markdown += `\n${piece}`;
      else {
        open = { passage: { markdown: head ? `${head}\n${piece}` : piece.trim(), heading, page }, head };
        passages.push(open.passage);
      }
      if (isCode || page) open = undefined;
    }
  }
  return passages;
}

export function toIndexed(all: Page[]): IndexedPage[] {
  const pages = distinct(all).sort((a, b) => (a.path < b.path ? -1 : 1));
  const html = pages.filter(({ blocks }) => blocks.length && !blocks[0]?.page);
  const counts = new Map<string, number>();
  for (const { blocks } of html)
    for (const line of new Set(blocks.map(({ markdown }) => markdown)))
      counts.set(line, (counts.get(line) ?? 0) + 1);
  const isOwn = ({ markdown, isHeading }: Block): boolean =>
    isHeading || (counts.get(markdown) ?? 0) < Math.max(3, REPEATED_SHARE * html.length);
  return pages.flatMap(({ path, title, blocks }) => {
    const passages = toPassages(blocks.filter(isOwn));
    const name = title ?? new URLSearchParams(`name=${path.split('/').at(-1)}`).get('name') ?? '';
    return passages.length ? { url: `./${path}`, title: name.slice(0, MAX_TITLE_CHARS), passages } : [];
  });
}
