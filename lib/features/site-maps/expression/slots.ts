import { SidelongError } from '../../../base/failure.ts';
import { isObject, type JsonObject } from '../../../base/json.ts';
import { evaluate } from './evaluate.ts';

const SLOT_BYTES = 16_000;

function insideWrapper(text: string): string | undefined {
  const trimmed = text.trim();
  return trimmed.startsWith('{%') && trimmed.endsWith('%}') ? trimmed.slice(2, -2) : undefined;
}

export const hasSlotMark = (text: string): boolean => /\{%|%\}/.test(text);

/** The JSONata of a string that is wholly `{% … %}`, or undefined for plain text. */
export function slotSource(text: string): string | undefined {
  const source = insideWrapper(text);
  if (source !== undefined || !hasSlotMark(text)) return source;
  throw new SidelongError(
    'partial_expression_unsupported',
    "An expression must be the whole string. Join text inside it: {% 'Hello ' & input.name %}.",
  );
}

/** The JSONata of a projection, summary or postcondition, where the wrapper is optional. */
export function bareSource(text: string): string {
  return insideWrapper(text) ?? text;
}

/** Replaces each slot in `template` by its value. What a slot yields is data, and is never searched for slots. */
export async function fillSlots(template: unknown, root: unknown, maxBytes = SLOT_BYTES): Promise<unknown> {
  if (isObject(template)) return fillObject(template, root, maxBytes);
  if (Array.isArray(template)) {
    const items: unknown[] = [];
    for (const item of template) items.push((await fillSlots(item, root, maxBytes)) ?? null);
    return items;
  }
  const source = typeof template === 'string' ? slotSource(template) : undefined;
  return source === undefined ? template : evaluate(source, root, maxBytes);
}

export async function fillObject(
  template: JsonObject,
  root: unknown,
  maxBytes = SLOT_BYTES,
): Promise<JsonObject> {
  const entries: [string, unknown][] = [];
  for (const [key, part] of Object.entries(template))
    entries.push([key, await fillSlots(part, root, maxBytes)]);
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}
