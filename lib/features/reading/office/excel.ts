import type { FileContent } from '../content/content.ts';
import { heading, paragraphsOf, tableParts } from '../layout/markdown.ts';
import { readSheets, type Sheet } from './sheets.ts';

const valuesIn = (row: string[]): string[] => [...new Set(row.filter((cell) => cell.trim()))];

function sheetPassages({ name, rows, comments }: Sheet): string[] {
  const filled = rows.filter((row) => valuesIn(row).length);
  // A title above the table must not pass for its header.
  const start = Math.max(
    0,
    filled.findIndex((row) => valuesIn(row).length > 1),
  );
  const table = filled.slice(start);
  const used = new Set(table.flatMap((row) => row.flatMap((cell, column) => (cell.trim() ? column : []))));
  const columns = [...used].sort((a, b) => a - b);
  const title = filled.slice(0, start).flatMap(valuesIn).join('\n');
  const notes = comments.map(({ row, column, cell, text }) => {
    const value = rows[row]?.[column];
    return `Comment on ${cell}${value ? ` (${value})` : ''}: ${text}`;
  });
  // Any part may be cited or sent alone, so each names its sheet.
  return [
    ...paragraphsOf(title),
    ...tableParts(table.map((row) => columns.map((column) => row[column] ?? ''))),
    ...paragraphsOf(notes.join('\n')),
  ].flatMap((part) => (part ? `${heading(name)}\n\n${part}` : []));
}

export async function readExcel(bytes: Uint8Array): Promise<FileContent> {
  const sheets = await readSheets(bytes);
  const hidden = sheets.filter((sheet) => sheet.hidden).map(({ name }) => name);
  return {
    passages: sheets
      .flatMap((sheet) => (sheet.hidden ? [] : sheetPassages(sheet)))
      .map((markdown) => ({ markdown })),
    gaps: hidden.length
      ? [{ code: 'other_sheets', message: `Hidden sheets were left out: ${hidden.join(', ')}.` }]
      : [],
  };
}
