import * as z from 'zod/mini';
import { isObject, type JsonObject, jsonBytes } from '../base/json.ts';
import { schemaFlaw, violations } from '../base/json-schema.ts';
import { defuse, withoutRoleTokens } from '../base/untrusted.ts';
import { foreignSchemas } from './arguments.ts';

const MAX_SCHEMA_BYTES = 20_000;
const EMPTY = { type: 'object', properties: {} };

/** Why a schema from a page or a server cannot stand for a tool's arguments. */
export function argumentsFlaw(schema: unknown): string | undefined {
  if (!isObject(schema) || (schema.type ?? 'object') !== 'object' || jsonBytes(schema) > MAX_SCHEMA_BYTES)
    return `It must describe an object, in at most ${MAX_SCHEMA_BYTES} bytes.`;
  return schemaFlaw(schema);
}

/** A value or a name must stay as it is spelled, soft hyphens and all, or no call would match it. */
function defuseProse(key: string, value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return (key === 'description' || key === 'title' ? defuse(value) : value).toWellFormed();
}

/** The `args` of a tool that comes with a JSON Schema. With a flawed one, the tool takes no call. */
export function foreignArguments(given: unknown): z.ZodMiniType<JsonObject> {
  const flaw = argumentsFlaw(given);
  // Providers refuse a whole request over one schema that is broken.
  const schema = { ...EMPTY, ...(!flaw && isObject(given) && given) };
  const problemsOf = (value: unknown): string[] => {
    if (flaw) return [`This tool cannot be used, since its schema is malformed. ${flaw}`];
    return isObject(value) ? violations(schema, value) : ['Expected an object'];
  };
  const args = z.custom<JsonObject>().check(({ value, issues }) => {
    const problems = problemsOf(value);
    if (problems.length)
      issues.push({ code: 'custom', input: value, message: problems.join(' ').replace(/\.$/, '') });
  });
  foreignSchemas.set(args, JSON.parse(withoutRoleTokens(JSON.stringify(schema)), defuseProse));
  return args;
}
