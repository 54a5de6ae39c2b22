import { strToU8, zipSync } from 'fflate';
import mammoth from 'mammoth';
import { TableGrid } from '../../../page/table-grid.ts';
import type { FileContent } from '../content/content.ts';
import { heading, paragraphsOf, tableParts } from '../layout/markdown.ts';
import { gather } from '../reader/text-document.ts';
import { all, child, linksOf, type OfficePackage, prefixed, xmlOf } from './package.ts';
import { wordCounter } from './word-numbers.ts';

const MAX_ROW_CHARS = 3000;
const STYLE_MAP = ['comment-reference => span', "p[style-name='Title'] => h1:fresh"];

/** Writes into the text what Mammoth would drop or count otherwise, and takes out what Word does not show. */
function prepare(body: Document, numberOf: (paragraph: Element) => string): void {
  const make = (name: string, ...children: (Node | string)[]): Element => {
    const element = body.createElementNS(body.documentElement.namespaceURI, `w:${name}`);
    element.append(...children);
    return element;
  };
  for (const hidden of all(body, 'vanish')) {
    const run = hidden.parentElement?.parentElement;
    if (run?.localName === 'r' && !/^(?:0|false)$/.test(prefixed(hidden, 'val') ?? '')) run.remove();
  }
  for (const formula of all(body, 'oMath')) {
    const whole = formula.parentElement?.localName === 'oMathPara' ? formula.parentElement : formula;
    whole.before(make('r', make('t', '[formula]')));
  }
  for (const paragraph of all(body, 'p')) {
    const number = numberOf(paragraph);
    if (number) child(paragraph, 'pPr')?.after(make('r', make('t', `${number} `)));
  }
}

/** Gives marks to what changes a value's meaning, so that an element's text is all there is to read. */
function spellOut(page: Document): void {
  for (const back of page.querySelectorAll('a[href*="-ref-"][href^="#"]')) back.remove();
  for (const note of page.querySelectorAll('ol > li[id*="note-"]'))
    note.querySelector('p')?.prepend(`Note ${[...(note.parentElement?.children ?? [])].indexOf(note) + 1}: `);
  for (const raised of page.querySelectorAll('sup, sub'))
    if (/^[-−]?\d/.test(raised.textContent)) raised.prepend(raised.localName === 'sup' ? '^' : '_');
  for (const struck of page.querySelectorAll('s')) struck.replaceWith(`[struck out: ${struck.textContent}]`);
  for (const box of page.querySelectorAll('input')) box.replaceWith(box.checked ? '☑' : '☐');
  for (const image of page.querySelectorAll('img')) image.replaceWith(image.alt && `[picture: ${image.alt}]`);
  for (const line of page.querySelectorAll('br, p')) line.after('\n');
}

/** A merged cell's text stands in each place that it covers, unless it is a whole row's title. */
function rowsOf(table: HTMLTableElement): string[][] {
  const grid = new TableGrid();
  let above: string[] = [];
  return [...table.rows].map(({ cells }) => {
    const row = grid.spannedFromAbove().map((isSpanned, column) => (isSpanned && above[column]) || '');
    for (const cell of cells) {
      const { start, columns } = grid.place(cell);
      for (let n = 0; n < columns; n++)
        row[start + n] = n && cells.length === 1 ? '' : cell.textContent.trim();
    }
    grid.endRow();
    above = row;
    return row;
  });
}

/** A table of one column, or with a whole text in a cell, only lays out the page. */
const isData = ({ rows }: HTMLTableElement): boolean =>
  [...rows].some(({ cells }) => cells.length > 1) &&
  [...rows].every(({ textContent }) => textContent.length < MAX_ROW_CHARS);

function blocksOf(element: Element): string[] {
  const text = element.textContent.trim();
  const level = /^h(\d)$/.exec(element.localName)?.[1];
  if (!text) return [];
  if (level) return [heading(text, Number(level))];
  if (element instanceof HTMLTableElement && isData(element)) return tableParts(rowsOf(element));
  return /^(?:body|[oud]l|table|thead|tbody|t[rdh])$/.test(element.localName)
    ? [...element.children].flatMap(blocksOf)
    : paragraphsOf(text);
}

/** A letter's sender and a contract's reference are often only there. */
function margins(file: OfficePackage, main: string): string[] {
  const texts = linksOf(file, main)
    .filter(({ kind }) => kind === 'header' || kind === 'footer')
    .map(({ kind, path }) => {
      const lines = all(xmlOf(file, path), 'p').map((line) =>
        all(line, 't')
          .map((it) => it.textContent)
          .join(''),
      );
      const text = [...new Set(lines)].join('\n').trim();
      return /\p{L}/u.test(text) ? `In the page's ${kind}: ${text}` : '';
    });
  return [...new Set(texts)].flatMap(paragraphsOf);
}

export async function readWord(file: OfficePackage, main: string): Promise<FileContent> {
  const body = xmlOf(file, main);
  if (!body) throw new Error(`${main} is missing.`);
  const links = linksOf(file, main);
  const [numbering, styles] = ['numbering', 'styles'].map(
    (kind) => links.find((it) => it.kind === kind)?.path ?? '',
  );
  prepare(body, wordCounter(xmlOf(file, numbering ?? ''), xmlOf(file, styles ?? '')));
  const parts = { ...file.parts, [main]: strToU8(new XMLSerializer().serializeToString(body)) };
  // The numbers are in the text now, so lists are plain paragraphs.
  delete parts[numbering ?? ''];
  const { value } = await mammoth.convertToHtml(
    { arrayBuffer: zipSync(parts, { level: 0 }).slice().buffer },
    {
      styleMap: STYLE_MAP,
      includeEmbeddedStyleMap: false,
      convertImage: mammoth.images.imgElement(async () => ({ src: '' })),
    },
  );
  // A parsed document runs no script and loads nothing.
  const page = new DOMParser().parseFromString(value, 'text/html');
  spellOut(page);
  const sections: string[][] = [[]];
  for (const block of blocksOf(page.body)) {
    if (block.startsWith('#') && !sections.at(-1)?.at(-1)?.startsWith('#')) sections.push([]);
    sections.at(-1)?.push(block);
  }
  return {
    passages: [...sections, margins(file, main)].flatMap(gather).map((markdown) => ({ markdown })),
    gaps: all(body, 'oMath').length
      ? [{ code: 'formula', message: 'The formulas in the file were not read.' }]
      : [],
  };
}
