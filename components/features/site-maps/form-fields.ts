import { dig, isObject, type JsonObject, listOf, parseJson, textOf } from '../../../lib/base/json.ts';
import type { ListedAction } from '../../../lib/features/site-maps/actions/list.ts';

/** One property of an action's input schema, as a control whose value is text. */
export interface FormField {
  name: string;
  label: string;
  description?: string;
  required: boolean;
  /** A date, or the name of a file. */
  format?: unknown;
  kind: 'text' | 'number' | 'choice' | 'lines' | 'json';
  choices: unknown[];
  integer: boolean;
  min?: number;
  max?: number;
  initial: string;
}

/** `card.by_title` reads as "Card by title". */
export function readable(name: string): string {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[._-]+/g, ' ')
    .trim()
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

function kindOf(property: unknown, type: unknown, choices: unknown[]): FormField['kind'] {
  if (choices.length) return 'choice';
  if (type === 'string') return 'text';
  if (type === 'number' || type === 'integer') return 'number';
  return type === 'array' && dig(property, 'items', 'type') === 'string' ? 'lines' : 'json';
}

function bound(property: unknown, keyword: string): number | undefined {
  const value = dig(property, keyword);
  return typeof value === 'number' ? value : undefined;
}

function asText(value: unknown, kind: FormField['kind']): string {
  if (value === undefined) return '';
  if (kind === 'lines')
    return listOf(value)
      .map((line) => asText(line, 'text'))
      .join('\n');
  if (kind === 'text' && value === null) return '';
  return kind === 'text' && typeof value === 'string' ? value : JSON.stringify(value);
}

export function formFields(schema: JsonObject): FormField[] {
  const required = listOf(schema.required);
  return Object.entries(isObject(schema.properties) ? schema.properties : {}).map(([name, property]) => {
    const type = [dig(property, 'type')].flat().find((one) => one !== 'null');
    const choices = type === 'boolean' ? [true, false] : listOf(dig(property, 'enum'));
    const kind = kindOf(property, type, choices);
    // A number field counts its steps from its minimum, so an integer's must be whole.
    const min = bound(property, 'minimum');
    return {
      name,
      label: textOf(dig(property, 'title')) ?? readable(name),
      description: textOf(dig(property, 'description')),
      required: required.includes(name),
      kind,
      format: dig(property, 'format'),
      choices,
      integer: type === 'integer',
      min: type === 'integer' && min !== undefined ? Math.ceil(min) : min,
      max: bound(property, 'maximum'),
      initial: asText(dig(property, 'default'), kind),
    };
  });
}

/** The action with its form filled in. */
export function withDefaults(action: ListedAction, values: JsonObject): ListedAction {
  const properties = Object.entries(Object(action.input_schema.properties)).map(([name, property]) => [
    name,
    { ...Object(property), default: dig(values, name) },
  ]);
  return { ...action, input_schema: { ...action.input_schema, properties: Object.fromEntries(properties) } };
}

/** The argument for what was entered. Undefined if it is empty, or is not the JSON it should be. */
export function argumentOf({ kind }: FormField, text: string): unknown {
  if (text === '') return undefined;
  if (kind === 'text') return text;
  if (kind === 'number') return Number(text);
  if (kind === 'lines') return text.split('\n').filter((line) => line.trim());
  return parseJson(text);
}
