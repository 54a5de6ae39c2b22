import * as z from 'zod/mini';
import { isObject, type JsonObject } from '../base/json.ts';
import { schemaFlaw, violations } from '../base/json-schema.ts';
import { foreignSchemas } from './arguments.ts';

/** A schema from a page or a server. Providers refuse a whole request over one that is broken or not an object's. */
export function usableSchema(given: JsonObject): JsonObject {
  const usable = (given.type ?? 'object') === 'object' && !schemaFlaw(given);
  return { type: 'object', properties: {}, ...(usable && given) };
}

/** The `args` of a tool that comes with a JSON Schema. */
export function foreignArguments(schema: JsonObject): z.ZodMiniType<JsonObject> {
  const args = z.custom<JsonObject>().check(({ value, issues }) => {
    const problems = isObject(value) ? violations(schema, value) : ['Expected an object'];
    if (problems.length)
      issues.push({ code: 'custom', input: value, message: problems.join(' ').replace(/\.$/, '') });
  });
  foreignSchemas.set(args, schema);
  return args;
}
