import { dig, isObject, type JsonObject, listOf, parseJson, textOf } from '../../../base/json.ts';
import { decimalSignOf, readAmount } from '../../../base/sheet/numbers.ts';
import { dateOrderOf, readDate } from './dates.ts';

/** A parameter of an action, as a column sees it. */
export interface Field {
  name: string;
  /** What a header may call it. */
  labels: string[];
  required: boolean;
  kind: 'text' | 'date' | 'number' | 'yes-no' | 'choice' | 'lines' | 'json';
  choices: unknown[];
}

const YES = /^(?:y|yes|true|on|x|1|j|ja|wahr|oui|vrai|s[ií]|sim|verdadero|[✓✔☑是])$/i;
const NO = /^(?:n|no|false|off|0|nein?|nej|falsch|non|faux|n[aã]o|falso|[✗☐否-])$/i;

export const folded = (text: string): string =>
  text.normalize('NFKC').replace(/\s+/g, ' ').trim().toLowerCase();

function kindOf(property: unknown): Field['kind'] {
  const type = [dig(property, 'type')].flat().find((one) => one !== 'null');
  if (listOf(dig(property, 'enum')).length) return 'choice';
  if (type === 'boolean') return 'yes-no';
  if (type === 'string') return dig(property, 'format') === 'date' ? 'date' : 'text';
  if (type === 'number' || type === 'integer') return 'number';
  return type === 'array' && dig(property, 'items', 'type') === 'string' ? 'lines' : 'json';
}

export function fieldsOf(schema: JsonObject): Field[] {
  return Object.entries(isObject(schema.properties) ? schema.properties : {}).map(([name, property]) => ({
    name,
    labels: [name, ...['title', 'description'].flatMap((key) => textOf(dig(property, key)) ?? [])],
    required: listOf(schema.required).includes(name),
    kind: kindOf(property),
    choices: listOf(dig(property, 'enum')),
  }));
}

/** The cell's value, or undefined if it is not one. `flipped` is the day first, or a decimal comma. */
export function cellValue({ kind, choices }: Field, cell: string, flipped: boolean): unknown {
  if (kind === 'text') return cell;
  if (kind === 'date') return readDate(cell, flipped);
  if (kind === 'number') return readAmount(cell, flipped)?.value;
  if (kind === 'yes-no') return YES.test(cell.trim()) || (NO.test(cell.trim()) ? false : undefined);
  if (kind === 'choice') return choices.find((choice) => folded(String(choice)) === folded(cell));
  return kind === 'lines' ? cell.split('\n').filter((line) => line.trim()) : parseJson(cell);
}

export const fits = (field: Field, cell: string): boolean =>
  [true, false].some((flipped) => cellValue(field, cell, flipped) !== undefined);

/** How a column is written, or a cell that could be read in two ways. */
export function spellingOf({ kind }: Field, cells: string[]): { flipped?: boolean; open?: string } {
  if (kind === 'date') {
    const { dayFirst, open } = dateOrderOf(cells);
    return { flipped: dayFirst, open };
  }
  const { comma, open } = kind === 'number' ? decimalSignOf(cells) : {};
  return { flipped: comma, open };
}
