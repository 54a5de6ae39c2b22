import type { FileContent } from '../content/content.ts';
import { heading, paragraphsOf, tableParts } from '../layout/markdown.ts';
import { gather } from '../reader/text-document.ts';
import { all, child, linksOf, type OfficePackage, prefixed, xmlOf } from './package.ts';

/** What every slide repeats. */
const FURNITURE = /^(?:sldNum|dt|ftr|hdr|sldImg)$/;

function runText(run: Element): string {
  if (run.localName === 'br') return '\n';
  const text = all(run, 't')
    .map((it) => it.textContent)
    .join('');
  const style = child(run, 'rPr');
  const rise = Number.parseInt(style?.getAttribute('baseline') ?? '0', 10);
  if (/^(?:sng|dbl)Strike$/.test(style?.getAttribute('strike') ?? '')) return `[struck out: ${text}]`;
  return rise && /^[-−]?\d/.test(text) ? (rise > 0 ? '^' : '_') + text : text;
}

function textIn(parent: Document | Element | undefined): string {
  return all(parent, 'p')
    .map((paragraph) => [...paragraph.children].map(runText).join('').trim())
    .filter(Boolean)
    .join('\n');
}

function tableRows(table: Element): string[][] {
  const rows: string[][] = [];
  for (const row of all(table, 'tr')) {
    const cells: string[] = [];
    for (const cell of all(row, 'tc')) {
      const merged = (way: string): boolean => /^(?:1|true)$/.test(cell.getAttribute(way) ?? '');
      cells.push(
        (merged('hMerge') ? cells.at(-1) : merged('vMerge') ? rows.at(-1)?.[cells.length] : textIn(cell)) ??
          '',
      );
    }
    rows.push(cells);
  }
  return rows;
}

/** A chart keeps a copy of its numbers. */
function chartParts(chart: Document | undefined): string[] {
  const points = (series: Element | undefined, ...names: string[]): string[] => {
    const values: string[] = [];
    for (const point of names.flatMap((name) => all(child(series, name), 'pt')))
      values[Math.min(Number(point.getAttribute('idx')), 10_000)] ??= point.textContent.trim();
    return values;
  };
  const rows = all(chart, 'ser').flatMap((series) => {
    const name = all(child(series, 'tx'), 'v')[0]?.textContent ?? '';
    const categories = points(series, 'cat', 'xVal');
    return points(series, 'val', 'yVal').flatMap((value, at) => [[name, categories[at] ?? '', value]]);
  });
  return [
    ...paragraphsOf(textIn(chart)),
    ...(rows.length ? tableParts([['Series', 'Category', 'Value'], ...rows]) : []),
  ];
}

const roleOf = (shape: Element): string => all(shape, 'ph')[0]?.getAttribute('type') ?? '';

function isShown(shape: Element): boolean {
  // A shape that newer programs draw differently is stored twice.
  const isCopy = shape.parentElement?.localName === 'Fallback';
  return !isCopy && all(shape, 'cNvPr')[0]?.getAttribute('hidden') !== '1' && !FURNITURE.test(roleOf(shape));
}

function slidePassages(file: OfficePackage, path: string): string[] {
  const links = linksOf(file, path);
  const linked = (id?: string): Document | undefined =>
    xmlOf(file, links.find((link) => link.id === id)?.path ?? '');
  const slide = xmlOf(file, path);
  if (!slide) throw new Error(`${path} is missing.`);
  const shapes = all(slide, '*').filter((it) => /^(?:sp|graphicFrame)$/.test(it.localName) && isShown(it));
  const titles = shapes.filter((shape) => /title/i.test(roleOf(shape)) && roleOf(shape) !== 'subTitle');
  const body = shapes.flatMap((shape) => {
    if (titles.includes(shape)) return [];
    const [table, chart, diagram] = ['tbl', 'chart', 'relIds'].map((name) => all(shape, name)[0]);
    if (table) return tableParts(tableRows(table));
    if (chart) return chartParts(linked(prefixed(chart, 'id')));
    return paragraphsOf(textIn(diagram ? linked(prefixed(diagram, 'dm')) : shape));
  });
  const ofKind = (kind: string): Document | undefined => linked(links.find((link) => link.kind === kind)?.id);
  const notes = all(ofKind('notesSlide'), 'sp').filter(isShown).map(textIn).join('\n').trim();
  const comments = all(ofKind('comments'), 'cm').map((it) => child(it, 'text')?.textContent ?? textIn(it));
  return gather([
    ...titles
      .map(textIn)
      .filter(Boolean)
      .map((title) => heading(title)),
    ...(/^(?:0|false)$/.test(slide.documentElement.getAttribute('show') ?? '') ? ['(A hidden slide.)'] : []),
    ...body,
    ...(notes ? paragraphsOf(`Speaker's notes: ${notes}`) : []),
    ...comments.flatMap((comment) => paragraphsOf(`Comment: ${comment}`)),
  ]);
}

/** Each slide is a page, in the order of the show. */
export function readPowerPoint(file: OfficePackage, main: string): FileContent {
  const paths = new Map(linksOf(file, main).map(({ id, path }) => [id, path]));
  const slides = all(all(xmlOf(file, main), 'sldIdLst')[0], 'sldId');
  const passages = slides.flatMap((slide, index) =>
    slidePassages(file, paths.get(prefixed(slide, 'id') ?? '') ?? '').map((markdown) => ({
      markdown,
      page: index + 1,
    })),
  );
  return { passages, gaps: [] };
}
