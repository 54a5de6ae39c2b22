import { type CellObject, utils, write } from '@e965/xlsx';
import { withAmounts } from '../../../base/sheet/csv.ts';
import type { Amount } from '../../../base/sheet/numbers.ts';

const MAX_CELL_CHARS = 32_767;

function cellOf(cell: string | Amount): CellObject {
  // The format for text keeps it so when it is edited.
  if (typeof cell === 'string') return { t: 's', v: cell.slice(0, MAX_CELL_CHARS), z: '@' };
  const { value, decimals, currency } = cell;
  return { t: 'n', v: value, z: `${currency ? `"${currency}"` : ''}${(0).toFixed(decimals)}` };
}

/** A workbook in which each cell is a number or a text, and so none is a formula. */
export function toXlsx(rows: string[][]): ArrayBuffer {
  const sheet = utils.aoa_to_sheet(withAmounts(rows).map((row) => row.map(cellOf)));
  return write(utils.book_new(sheet), { type: 'array', bookType: 'xlsx', compression: true });
}
