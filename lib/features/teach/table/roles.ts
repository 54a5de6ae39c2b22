// Which of a table's rows are data. The others are left out, unless the user asks for them.
import { readAmount } from '../../../base/sheet/numbers.ts';
import { type Field, fits, folded } from './values.ts';

export type Role = 'title' | 'header' | 'units' | 'total' | 'note';

const MAX_TITLE_ROWS = 30;
const UNIT =
  /^(?:[([].*[)\]]|[-–%#\p{Sc}]|k?g|[ckm]?m|m?l|h|min|pcs|st(?:üc)?k|eur|usd|gbp|chf|[nsd]o?e?kk?|°[cf]|[ymdtj]{2,4}(?:[-./][ymdtj]{2,4}){2}|text|units?)$/iu;
const TOTAL_WORD =
  /(?:grand |sub-?)?totale?s?|sum(?:m[ae])?|gesamt(?:summe|betrag)?|insgesamt|total général|totaal|totalt|合計|合计|总计|المجموع/i;
const TOTAL = new RegExp(`^(?:${TOTAL_WORD.source})(?: ?[:(].*)?$`, 'i');
/** What columns are often called, and values hardly ever. */
const COLUMN_WORD =
  /^(?:(?:first|last|full|user|company|product|item|job|vor|nach|sur)?name|employee|customer|client|contact|person|company|department|title|description|notes?|comments?|category|type|status|item|product|city|town|country|state|street|address|location|place|e?mail(?:address)?|phone(?:number)?|date|amount|price|quantity|id|mitarbeiter|kunde|firma|stadt|ort|land|nom|prénom|ville|pays|nombre|apellido|ciudad|país|nome|cidade)$/;

const keyOf = (text: string): string => folded(text).replace(/[^\p{L}\p{N}]/gu, '');
/** With and without a unit or a hint, as in "Amount (EUR)". */
const keysOf = (text: string): string[] => [keyOf(text), keyOf(text.replace(/[([].*/, ''))].filter(Boolean);
const filled = (row: string[]): string[] => row.filter((cell) => cell.trim());

/** For each field, the column that the row names it in, or -1. A name wins over a label. */
export function columnsNamed(row: string[], fields: Field[]): number[] {
  const byName = fields.map(({ name }) => row.findIndex((cell) => keyOf(cell) === keyOf(name)));
  return fields.map(({ labels }, at) =>
    byName[at] !== -1
      ? (byName[at] ?? -1)
      : row.findIndex(
          (cell, column) =>
            !byName.includes(column) && labels.flatMap(keysOf).some((key) => keysOf(cell).includes(key)),
        ),
  );
}

/** The row that names the most fields, and how many. */
export function namedHeader(rows: string[][], fields: Field[]): { at: number; count: number } {
  const counts = rows
    .slice(0, MAX_TITLE_ROWS)
    .map((row) => columnsNamed(row, fields).filter((it) => it >= 0).length);
  const count = Math.max(0, ...counts);
  return { at: count ? counts.indexOf(count) : -1, count };
}

/** The most usual number of cells, up to the last filled one. */
export function usualWidth(rows: string[][]): number {
  const counts = new Map<number, number>();
  for (const row of rows) {
    const width = row.findLastIndex((cell) => cell.trim()) + 1;
    counts.set(width, (counts.get(width) ?? 0) + 1);
  }
  return [...counts].sort(([a, some], [b, others]) => others - some || b - a)[0]?.[0] ?? 0;
}

/** A header in other words than the fields': it has usual column names, or words above numbers, dates or choices. */
function standsOut([first = [], ...rest]: string[][], fields: Field[]): boolean {
  const isData = (cell: string, field?: Field): boolean =>
    /^\P{L}*\d|@/u.test(cell) || (field?.kind === 'choice' && fits(field, cell));
  if (!rest.length || first.some((cell, column) => isData(cell, fields[column]))) return false;
  if (filled(first).every((cell) => COLUMN_WORD.test(keyOf(cell)))) return true;
  return first.some((cell, column) => {
    const field = fields[column];
    const isValue = (text = ''): boolean =>
      field && field.kind !== 'text' ? fits(field, text) : /^\S*[\d@]\S*$|^\P{L}*\d\P{L}*$/u.test(text);
    const below = filled(rest.map((row) => row[column] ?? ''));
    return cell && !isValue(cell) && below.length > 0 && below.every(isValue);
  });
}

/** A row with no words, or with "Total expenses", in which a number is the sum of its column. */
function addsUp(row: string[], above: string[][]): boolean {
  const number = (cell = ''): number | undefined =>
    (readAmount(cell, false) ?? readAmount(cell, true))?.value;
  const sum = (column: number): number => above.reduce((all, each) => all + (number(each[column]) ?? 0), 0);
  const isBare =
    filled(row).length < filled(above.at(-1) ?? []).length &&
    filled(row).every((cell) => number(cell) !== undefined);
  return (
    above.length > 1 &&
    (isBare || row.some((cell) => TOTAL_WORD.test(cell))) &&
    row.some((cell, column) => Math.abs((number(cell) ?? Number.NaN) - sum(column)) < 0.01)
  );
}

/** A spreadsheet gives a merged cell's text for each of its columns. */
const isMerged = ([first = '', ...rest]: string[]): boolean =>
  / .+ /.test(first) && filled(rest).length > 0 && filled(rest).every((cell) => cell === first);

/** Each row's role, where it is not data, and which row is the header. */
export function rolesOf(rows: string[][], fields: Field[]): { header: number; roles: (Role | undefined)[] } {
  const width = usualWidth(rows);
  const isAside = (row: string[]): boolean =>
    row[0]?.startsWith('# ') === true ||
    isMerged(row) ||
    (width > 1 && filled(row).length === 1 && Boolean(row[0]));
  const start = Math.max(
    0,
    rows.findIndex((row) => !isAside(row)),
  );
  let header = namedHeader(rows, fields).at;
  // With more columns than fields, they must be chosen by name.
  if (
    header < 0 &&
    (standsOut(rows.slice(start), fields) || (width > fields.length && rows.length > start + 1))
  )
    header = start;
  const first = header < 0 ? start : header + 1;
  const last = rows.findLastIndex((row) => !isAside(row));
  const names = rows[header]?.map(folded).join();
  const roles = rows.map((row, at): Role | undefined => {
    if (at < first) return at === header ? 'header' : 'title';
    if (row.map(folded).join() === names || filled(row).every((cell) => /^:?[-=]{2,}:?$/.test(cell)))
      return 'header';
    if (header >= 0 && at === first && filled(row).every((cell) => UNIT.test(cell))) return 'units';
    if (
      at > first &&
      (TOTAL.test(filled(row)[0] ?? '') || (at >= last && addsUp(row, rows.slice(first, at))))
    )
      return 'total';
    return at > last && (width > 2 || isMerged(row) || /^[#*]|:/.test(row[0] ?? '')) ? 'note' : undefined;
  });
  return { header, roles };
}
