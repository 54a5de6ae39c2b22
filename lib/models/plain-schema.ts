import * as z from 'zod/mini';
import { dig } from '../base/json.ts';
import { lenient, maybeText } from './lenient.ts';
import type { ToolSpec } from './model.ts';

/** Anthropic's rule, which is the strictest. A form's `user[email]` breaks it. */
const PORTABLE_KEY = /^[\w.-]{1,64}$/;
const COMPOSED = /"(?:anyOf|oneOf|allOf|\$ref)":/;
const MAX_DEPTH = 8;

const strings = lenient(z.array(z.string()));
const nodeSchema = lenient(
  z.object({
    type: lenient(z.union([z.string(), z.array(z.string())])),
    description: maybeText,
    enum: strings,
    required: strings,
    properties: lenient(z.record(z.string(), z.unknown())),
    items: z.optional(z.unknown()),
  }),
);

/**
 * The tool with only the part of JSON Schema that every provider accepts. Pages write their own schemas, and a
 * provider refuses the whole request over one of them. What the model must still know goes in the description.
 */
export function withPlainSchema(tool: ToolSpec): ToolSpec {
  const whole = JSON.stringify(tool.parameters);
  let lost = COMPOSED.test(whole);

  function plain(schema: unknown, depth: number): Record<string, unknown> {
    lost ||= depth >= MAX_DEPTH;
    const node = depth < MAX_DEPTH ? nodeSchema.parse(schema) : undefined;
    if (!node) return {};
    const { description, properties = {}, required } = node;
    const [type, ...otherTypes] = [node.type].flat().filter((name) => name !== 'null');
    const hasOtherEnum = !node.enum && dig(schema, 'enum') !== undefined;
    lost ||= otherTypes.length > 0 || hasOtherEnum || (!type && node.properties !== undefined);
    if (type === 'array') return { type, description, items: plain(node.items, depth + 1) };
    if (type !== 'object') return { type, description, enum: node.enum };
    const keys = Object.keys(properties).filter((key) => PORTABLE_KEY.test(key));
    lost ||= keys.length < Object.keys(properties).length;
    return {
      type,
      description,
      properties: Object.fromEntries(keys.map((key) => [key, plain(properties[key], depth + 1)])),
      required: required?.filter((key) => keys.includes(key)),
    };
  }

  const parameters = plain(tool.parameters, 0);
  const description = lost ? `${tool.description}\nArguments must match: ${whole}` : tool.description;
  return { name: tool.name, description, parameters };
}
