import type { JsonObject } from '../../../base/json.ts';
import { readAmount } from '../../../base/sheet/numbers.ts';
import { readingsOf } from './cells.ts';
import { columnsNamed, namedHeader, type Role, rolesOf, usualWidth } from './roles.ts';
import { cellValue, type Field, spellingOf } from './values.ts';

export const MAX_ROWS = 500;

/** What the user has said, in place of what was guessed. */
export interface Choices {
  /** A field's column, or -1 for none. */
  columns?: Record<string, number>;
  /** Whether a row is submitted, by its number. */
  included?: Record<number, boolean>;
  /** Whether a field has the day first, or decimal commas. */
  flipped?: Record<string, boolean>;
}

export interface PlannedRow {
  /** From 1, as a spreadsheet counts. */
  number: number;
  cells: string[];
  role?: Role;
  included: boolean;
  input: JsonObject;
  /** The fields whose cells are no date, number or choice, or are missing. */
  unfit: string[];
}

export interface TablePlan {
  /** Each column's header, or else its first cell. */
  headers: string[];
  columns: Record<string, number>;
  rows: PlannedRow[];
  /** Each has a cell that could be read in two ways. */
  questions: { field: Field; sample: string }[];
  /** Why it cannot run yet. */
  fault?: string;
}

const hasCells = (row: string[]): boolean => row.some((cell) => cell.trim());

/** The separator that shows the header, or else gives each row the same cells. One field takes "Berg, Anna" whole. */
function cellsOf(text: string, fields: Field[]): string[][] {
  const scored = readingsOf(text).map(({ separator, rows: all }) => {
    const rows = all.filter(hasCells);
    const width = usualWidth(rows);
    const isProse =
      fields.length < 2 &&
      separator !== '\t' &&
      (text.includes(`${separator} `) ||
        rows.some((row) => row.length !== rows[0]?.length) ||
        rows.every((row, at) => readAmount(row.join(separator), true) || (!at && rows.length > 1)));
    const { at, count } = namedHeader(rows, fields);
    const named = count && count + Number((rows[at]?.length ?? 0) > 1) / 2;
    const share = rows.filter(({ length }) => length > 1 && length >= width).length / (rows.length || 1);
    const even = isProse ? -1 : share + Number(width > 1 && width === fields.length);
    return { all, score: 10 * named + even };
  });
  return scored.reduce((best, each) => (each.score > best.score ? each : best)).all;
}

function faultOf(
  rows: PlannedRow[],
  fields: Field[],
  plan: Omit<TablePlan, 'fault'>,
  width: number,
): string | undefined {
  if (!rows.length) return 'The table has no rows.';
  if (rows.length > MAX_ROWS) return `A table may have ${MAX_ROWS} rows.`;
  const missing = fields.find(({ name, required }) => required && plan.columns[name] === -1);
  if (missing) return `Choose the column for ${missing.name}.`;
  const long = rows.find(({ cells }) => hasCells(cells.slice(width)));
  if (long)
    return `Row ${long.number} has ${long.cells.length} cells, not ${width}. Put a cell with a separator in quotes.`;
  return undefined;
}

/** How pasted cells or a file's text would run: which column gives which field, and each row's arguments. */
export function planTable(text: string, fields: Field[], choices: Choices = {}): TablePlan {
  const numbered = cellsOf(text, fields).flatMap((cells, at) =>
    hasCells(cells) ? { cells, number: at + 1 } : [],
  );
  const all = numbered.map(({ cells }) => cells);
  const { header, roles } = rolesOf(all, fields);
  const head = all[header];
  const width = head?.length ?? Math.max(usualWidth(all), fields.length);
  const named = head ? columnsNamed(head, fields) : [];
  // Under a header in other words, the order of the columns would be a guess.
  const byOrder = (at: number): number => (all.some((row) => at < row.length) ? at : -1);
  const guessed = (at: number): number =>
    head && (width > 1 || fields.length > 1) ? (named[at] ?? -1) : byOrder(at);
  const columns = Object.fromEntries(
    fields.map(({ name }, at) => [name, choices.columns?.[name] ?? guessed(at)]),
  );
  const cellOf = (cells: string[], { name }: Field): string => cells[columns[name] ?? -1] ?? '';
  const marked = numbered.map((row, at) => ({
    ...row,
    role: roles[at],
    included: choices.included?.[row.number] ?? !roles[at],
  }));
  const data = marked.filter(({ included }) => included);
  const spellings = fields.map((field) => ({
    field,
    ...spellingOf(
      field,
      data.map(({ cells }) => cellOf(cells, field)),
    ),
  }));
  const rows = marked.map((row): PlannedRow => {
    const input: JsonObject = {};
    const unfit: string[] = [];
    for (const { field, flipped } of spellings) {
      const cell = cellOf(row.cells, field);
      // An empty cell under a checkbox is an empty box.
      const given = cell || (field.kind === 'yes-no' && columns[field.name] !== -1 ? 'no' : '');
      const value = given
        ? cellValue(field, given, flipped ?? choices.flipped?.[field.name] ?? false)
        : undefined;
      if (given) input[field.name] = value ?? cell;
      if (given ? value === undefined : field.required) unfit.push(field.name);
    }
    return { ...row, input, unfit };
  });
  const sample = head ?? data[0]?.cells ?? [];
  const plan = {
    headers: Array.from({ length: width }, (_, at) => sample[at] ?? ''),
    columns,
    rows,
    questions: spellings.flatMap(({ field, open }) => (open ? { field, sample: open } : [])),
  };
  const open = plan.questions.find(({ field }) => choices.flipped?.[field.name] === undefined);
  const included = rows.filter((row) => row.included);
  return {
    ...plan,
    fault: faultOf(included, fields, plan, width) ?? (open && `Say what ${open.sample} means.`),
  };
}
