import { type CellObject, read, SSF, utils, type WorkSheet } from '@e965/xlsx';
import { decodeText } from '../../../base/text-file.ts';
import { isZip, openPackage } from './package.ts';
import { parsing, tooLarge } from './refusals.ts';
import type { Sheet } from './sheets.ts';

/** Empty ones before a row's last value count too. */
const MAX_CELLS = 5_000_000;
/** A merge over whole columns is only styling. */
const MAX_MERGED_CELLS = 1000;

/** 1/2/24 is two different days, so a date with its month in digits is written year first. */
function plainDate(value: number, format: string, date1904?: boolean): string | undefined {
  const bare = format.replace(/\[.*?\]|".*?"|\\./g, '');
  if (!SSF.is_date(format) || !/d/i.test(bare) || !/y/i.test(bare) || /mmm/i.test(bare)) return undefined;
  const time = /s/i.test(bare) ? ' hh:mm:ss' : /h/i.test(bare) ? ' hh:mm' : '';
  return SSF.format(`yyyy-mm-dd${time}`, value, { date1904 });
}

function shown({ t, v, w, z = 'General', f }: CellObject, date1904?: boolean): string {
  // A program other than a spreadsheet may save a formula with no result.
  if (f && (t === 'z' || v === undefined)) return `=${f}`;
  if (t === 'z') return '';
  if (t !== 'n' || typeof v !== 'number') return w ?? String(v ?? '');
  // The general format would turn a long number into 1.23457E+11.
  if (/^general$/i.test(String(z))) return String(Number(v.toPrecision(15)));
  return plainDate(v, String(z), date1904) || (w?.trim() ?? String(v));
}

function cellsOf(sheet: WorkSheet | undefined, date1904?: boolean): Pick<Sheet, 'rows' | 'comments'> {
  const comments: Sheet['comments'] = [];
  const data: CellObject[][] = sheet?.['!data'] ?? [];
  const rows: string[][] = [];
  let size = 0;
  function put(row: number, column: number, text: string): void {
    while (rows.length <= row) rows.push([]);
    const cells = rows[row] ?? [];
    for (; cells.length <= column; size++) cells.push('');
    if (size > MAX_CELLS) throw tooLarge('5 million cells in a sheet');
    cells[column] = text;
  }
  // Both arrays have holes, which `forEach` passes over.
  data.forEach((cells, row) => {
    cells?.forEach((cell, column) => {
      for (const { t: text } of cell?.c ?? [])
        comments.push({ row, column, cell: utils.encode_cell({ r: row, c: column }), text });
      const text = cell && shown(cell, date1904);
      if (text) put(row, column, text);
    });
  });
  for (const { s: first, e: last } of sheet?.['!merges'] ?? []) {
    const text = rows[first.r]?.[first.c];
    if (!text || (last.r - first.r + 1) * (last.c - first.c + 1) > MAX_MERGED_CELLS) continue;
    for (let row = first.r; row <= last.r; row++)
      for (let column = first.c; column <= last.c; column++) put(row, column, text);
  }
  return { rows, comments };
}

export function readWorkbook(bytes: Uint8Array): Promise<Sheet[]> {
  return parsing(() => {
    // For its limit on what is unpacked.
    if (isZip(bytes)) openPackage(bytes, { unpacks: false });
    const options = { dense: true, cellNF: true, cellHTML: false, sheetStubs: true, raw: true };
    const text = isZip(bytes) ? '\0' : decodeText(bytes);
    const { SheetNames, Sheets, Workbook } = text.includes('\0')
      ? read(bytes, options)
      : read(text, { ...options, type: 'string' });
    return SheetNames.map((name, index) => ({
      name,
      hidden: Boolean(Workbook?.Sheets?.[index]?.Hidden),
      ...cellsOf(Sheets[name], Workbook?.WBProps?.date1904),
    }));
  });
}
