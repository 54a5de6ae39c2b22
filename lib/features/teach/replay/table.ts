import Papa from 'papaparse';
import { SidelongError } from '../../../base/failure.ts';
import { MAX_ROWS } from './topic.ts';

/** Cells as a spreadsheet copies them (with tabs) or as CSV. Lines are not split at commas for one column. */
function cellsOf(text: string, columns: number): string[][] {
  const [head = ''] = text.replace(/"[^"]*"/g, '').split('\n', 1);
  const delimiter = columns < 2 ? '\t' : (['\t', ';', ','].find((each) => head.includes(each)) ?? '\t');
  const isQuoted = (cell: string): boolean => text.includes(`"${cell.replaceAll('"', '""')}"`);
  const transform = (cell: string): string => (cell === cell.trim() || isQuoted(cell) ? cell : cell.trim());
  return Papa.parse<string[]>(text, { delimiter, transform }).data.filter((row) => row.some(Boolean));
}

/** A pasted table with its cells in the order of `names`. A first row that has those names is a header. */
export function parseTable(text: string, names: string[]): string[][] {
  const rows = cellsOf(text.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'), names.length);
  const key = (name: string): string => name.toLowerCase().replace(/[\s_-]+/g, '');
  const header = rows[0]?.map(key) ?? [];
  const places = names.map((name) => header.indexOf(key(name)));
  const headed = !places.includes(-1);
  const body = rows.slice(headed ? 1 : 0);
  const width = headed ? header.length : names.length;
  const wrong = body.findIndex((row) => row.length !== width);
  const fault =
    (!body.length && 'The table has no rows.') ||
    (body.length > MAX_ROWS && `A table may have ${MAX_ROWS} rows.`) ||
    (wrong >= 0 && `Row ${wrong + 1} has ${body[wrong]?.length} cells, not ${width}.`);
  if (fault) throw new SidelongError('invalid_input', fault);
  return headed ? body.map((row) => places.map((place) => row[place] ?? '')) : body;
}

/** What a spreadsheet would run as a formula, or turn into a number or a date and so lose digits of. */
const REINTERPRETED = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^0\d+$|^\d{12,}$|^\d+e\d+$|^\d+[-/]\d+$/i;

/** CSV in which cells stay text. The byte order mark makes Excel read it as UTF-8. */
export function toCsv(rows: string[][]): string {
  return `\ufeff${Papa.unparse(rows, { quotes: true, escapeFormulae: REINTERPRETED })}\r\n`;
}
