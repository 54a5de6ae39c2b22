// Google's editors draw on a canvas, so their text comes from the export that their own Download menu uses.
import Papa from 'papaparse';
import { attempt } from '../../../base/failure.ts';
import type { Gap } from '../content/content.ts';
import { emptyBlock } from './blocks/block-writer.ts';
import { gap, LIMITS } from './blocks/gaps.ts';
import type { Block, Box } from './blocks/outline.ts';
import type { Parts } from './frames.ts';
import { toPassages } from './passages.ts';
import { plainPassages } from './text-document.ts';

const FETCH_MS = 30_000;
/** The path keeps the account (`/u/1`) or the domain (`/a/example.org`). Published copies (`/d/e/`) are plain HTML. */
const EDITOR_PATH =
  /^((?:\/[au]\/[^/]+)?\/(document|spreadsheets|presentation)(?:\/u\/\d+)?\/d\/[\w-]{2,})\/(?:edit|view|preview)\b/;

const REFUSED: Gap = {
  code: 'export_refused',
  message:
    'The document is drawn as a picture, and its text could not be downloaded. Its owner may have turned downloads off.',
};
const ONE_SHEET: Gap = {
  code: 'other_sheets',
  message: 'Only the open sheet was read. Open another one and ask again to read that.',
};

export function exportUrl({ origin, pathname, search, hash }: Location): URL | undefined {
  const [, file, kind] = EDITOR_PATH.exec(pathname) ?? [];
  if (!file) return undefined;
  const url = new URL(`${file}/export`, origin);
  url.searchParams.set('format', kind === 'spreadsheets' ? 'csv' : 'txt');
  const own = new URLSearchParams(`${hash.slice(1)}&${search.slice(1)}`);
  for (const name of ['gid', 'resourcekey', 'authuser']) {
    const value = own.get(name);
    if (value) url.searchParams.set(name, value);
  }
  return url;
}

/** A title above the table is common, so the header is the first row that has most of the columns. */
function sheetPassages(csv: string): string[] {
  const node = document.documentElement;
  const box: Box = { element: node, tag: '', role: '', names: '', depth: 0, fixed: false, scrolls: false };
  const filled = (row: string[]): number => row.filter((cell) => cell.trim()).length;
  const rows = Papa.parse<string[]>(csv, { delimiter: ',' }).data.filter(filled);
  const widest = rows.reduce((most, row) => Math.max(most, filled(row)), 0);
  const head = rows.findIndex((row) => filled(row) > widest / 2);
  const blocks = rows.map((row, index): Block => {
    const cells = row.map((cell) =>
      cell.trim() ? [{ text: ` ${cell.replace(/\s+/g, ' ').trim()}`, node }] : [],
    );
    const block = { ...emptyBlock(box), runs: cells.flat(), chars: row.join('').length };
    return index < head ? block : { ...block, row: { table: node, cells, header: index === head } };
  });
  return toPassages(blocks).filter((passage) => typeof passage === 'string');
}

async function download(url: URL, signal?: AbortSignal): Promise<string | undefined> {
  const response = await fetch(url, {
    signal: AbortSignal.any([AbortSignal.timeout(FETCH_MS), ...(signal ? [signal] : [])]),
  });
  // A refusal may be a page to sign in on.
  const isText = /^text\/(?:plain|csv)/.test(response.headers.get('content-type') ?? '');
  return response.ok && isText ? response.text() : undefined;
}

/** `readDrawn` is for the site's other pages, and for what little an editor shows when there is no export. */
export async function readExport(readDrawn: () => Promise<Parts>, signal?: AbortSignal): Promise<Parts> {
  const url = exportUrl(location);
  if (!url) return readDrawn();
  const outcome = await attempt(() => download(url, signal));
  if (!outcome.ok || outcome.value === undefined) {
    // An editor's menus are not its document.
    return { passages: [], foreign: [], gaps: [REFUSED] };
  }
  const text = outcome.value.slice(0, LIMITS.chars);
  const isSheet = url.searchParams.get('format') === 'csv';
  const gaps = text.length < outcome.value.length ? [gap('too_large')] : [];
  if (isSheet && document.querySelectorAll('.docs-sheet-tab').length !== 1) gaps.push(ONE_SHEET);
  // Each line of the export is a paragraph.
  const passages = isSheet ? sheetPassages(text) : plainPassages(text.replace(/[\r\n\v]+/g, '\n\n'));
  return { passages: passages.map((markdown) => ({ markdown })), foreign: [], gaps };
}
