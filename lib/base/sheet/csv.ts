import Papa from 'papaparse';
import { type Amount, decimalSignOf, readAmount } from './numbers.ts';

/** A spreadsheet would lose digits of these, or a phone number's plus. */
const NO_AMOUNT =
  /^\s*(?:[-−]?0\d|\+\d[\d ]{6,}$)|\d{12}|\de|^\D*\d{1,3}(?: \d{3}){2,}$|^\s*\(\d+\)$|^[A-Z]{3} \d+$|\d ?[a-z]{3}$/i;
/** What it would run as a formula, or turn into a number or a date. */
const REINTERPRETED = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]|^0\d+$|^\d{12,}$|^\d+e\d+$|^\d+[-/]\d+$/i;

/** Cells, with the numbers among them read by their column's decimal sign. */
export function withAmounts(rows: string[][]): (string | Amount)[][] {
  const signs = (rows[0] ?? []).map((_, column) => decimalSignOf(rows.map((row) => row[column] ?? '')));
  return rows.map((row) =>
    row.map((cell, column) => {
      const comma = signs[column]?.comma;
      const [amount, other] = [readAmount(cell, comma ?? false), readAmount(cell, true)];
      const isOpen = comma === undefined && other && other.value !== amount?.value;
      return (!NO_AMOUNT.test(cell) && !isOpen && amount) || cell;
    }),
  );
}

/** The byte order mark makes Excel read it as UTF-8. An amount with a currency stays as it was written. */
export function toCsv(rows: string[][]): string {
  const cells = withAmounts(rows).map((row, at) =>
    row.map((cell, column) => {
      if (typeof cell !== 'string' && !cell.currency) return cell.value.toFixed(cell.decimals);
      const text = rows[at]?.[column] ?? '';
      return typeof cell === 'string' && REINTERPRETED.test(text) ? `'${text}` : text.replace('−', '-');
    }),
  );
  return `\ufeff${Papa.unparse(cells, { quotes: true })}\r\n`;
}
