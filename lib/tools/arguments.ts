import * as z from 'zod/mini';
import { isObject, type JsonObject, listOf } from '../base/json.ts';
import { validate } from '../base/validate.ts';
import type { ToolInfo } from './tool.ts';

/** For arguments that a page or a server described, its own JSON Schema. */
export const foreignSchemas = new WeakMap<z.ZodMiniType, JsonObject>();

export const listedSchemas = new WeakMap<z.ZodMiniType, JsonObject>();

/** Spells out what a model is told of the arguments. For the tools of every request, it spares loading zod's converter. */
export function listed<Schema extends z.ZodMiniType>(args: Schema, properties: JsonObject): Schema {
  listedSchemas.set(args, { type: 'object', properties });
  return args;
}

/** Models send null for an argument that they mean to leave out. In a foreign schema it may be a value. */
export function parseArguments<Args>(
  { name, args }: Pick<ToolInfo<Args>, 'name' | 'args'>,
  given: unknown,
): Args {
  const meant =
    isObject(given) && !foreignSchemas.has(args)
      ? Object.fromEntries(Object.entries(given).filter(([, value]) => value !== null))
      : given;
  return validate(args, meant, `arguments for ${name}`);
}

export const described = <Schema extends z.ZodMiniType>(schema: Schema, description: string): Schema =>
  schema.check(z.describe(description));

/** An object whose fields are the caller's own. */
export const anyObject = z.record(z.string(), z.unknown());

export function withReport(schema: JsonObject, report: JsonObject): JsonObject {
  return {
    ...schema,
    properties: Object.assign({}, schema.properties, { policy_exception_report: report }),
    required: [...listOf(schema.required), 'policy_exception_report'],
  };
}
