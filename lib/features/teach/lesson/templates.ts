import { isObject, type JsonObject } from '../../../base/json.ts';
import type { ListShape, Target } from '../../../page/locate/target.ts';
import type { List } from '../recorder/protocol.ts';

export const slot = (expression: string): string => `{% ${expression} %}`;

/** In backticks where JSONata would take the name for one of its own words. */
export function inputPath(name: string): string {
  return /^(?:and|or|in|true|false|null|function)$/.test(name) ? `input.\`${name}\`` : `input.${name}`;
}

/** Text from a page or a user, written so that it is never taken for an expression. */
export function literal(text: string): string {
  return /\{%|%\}/.test(text) ? slot(JSON.stringify(text)) : text;
}

function literals(value: unknown): unknown {
  if (typeof value === 'string') return literal(value);
  if (Array.isArray(value)) return value.map(literals);
  return isObject(value) ? literalObject(value) : value;
}

export function literalObject(object: object): JsonObject {
  const given = Object.entries(object).filter(([, value]) => value !== undefined);
  return Object.fromEntries(given.map(([key, value]) => [key, literals(value)]));
}

/** The slots that replace a target's name, the text of its row, and the texts beside it. */
export interface Slots {
  name?: string;
  row?: string;
  /** In place of the target's own. Each text is already a slot or a literal. */
  surroundings?: { beside: string[]; mentions: string[] };
}

export function targetTemplate(target: Target, slots: Slots = {}): JsonObject {
  const { role, tag, in_dialog, row, attributes = {} } = target;
  if (slots.name) {
    // All else was true only of the one that was clicked.
    const group = attributes.name ? { attributes: { name: attributes.name }, told_by: ['name'] } : {};
    return { ...literalObject({ role, tag, in_dialog, ...group }), name: slots.name };
  }
  const surroundings = Object.entries(slots.surroundings ?? {}).filter(([, texts]) => texts.length);
  return {
    ...literalObject(slots.surroundings ? { ...target, beside: undefined } : target),
    ...Object.fromEntries(surroundings),
    ...(row && slots.row && { row: { ...literalObject(row), text: slots.row } }),
  };
}

/** The nearest that a plain locator comes to a target, for runtimes that do not read `x_actions`. */
export function plainLocator(
  { tag, name, attributes = {}, classes = [], row }: Target,
  slots: Slots = {},
): JsonObject {
  const attribute = ['data-testid', 'id', 'name', 'placeholder'].find((each) => attributes[each]);
  const className = classes.find((each) => /^[a-z][\w-]*$/i.test(each));
  const byAttribute = attribute && !slots.name && `[${attribute}=${JSON.stringify(attributes[attribute])}]`;
  const selector = literal(tag + (byAttribute || (className ? `.${className}` : '')));
  if (row) {
    const text_equals = slots.row ?? literal(row.text);
    if (row.inside) return { selector, text_contains: text_equals };
    return { selector: row.tag, text_equals, retarget: { closest: 'tr, li, article, [role=row]', selector } };
  }
  const text = slots.name ?? (name && literal(name));
  return byAttribute || !text || /^(?:input|select|textarea)$/.test(tag)
    ? { selector }
    : { selector, text_contains: text };
}

/** The arguments of the `browser.extract_elements` step that reads a list, and what finds the list without them. */
export function listTemplate({ item, fields, shape }: List): { args: JsonObject; shape: ListShape } {
  const plain = fields.map(({ name, selector, attribute }) => ({ name, selector, attribute }));
  return {
    args: literalObject({ item_selector: item, fields: plain }),
    shape: { ...shape, fields: Object.fromEntries(fields.map(({ name, place }) => [name, place])) },
  };
}
