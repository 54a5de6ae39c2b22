import { dereference, type Schema, validate } from '@cfworker/json-schema';
import { SidelongError, toFailure } from './failure.ts';
import { isObject, type JsonObject, listOf, stringsIn } from './json.ts';
import { boundedMatcher } from './regex-cost.ts';

const TIME_LIMIT_MS = 2000;
const TYPES: unknown[] = ['string', 'number', 'integer', 'boolean', 'object', 'array', 'null'];
const LISTS = ['allOf', 'anyOf', 'oneOf', 'prefixItems'];
const RANGES = [
  ['minimum', 'maximum'],
  ['minLength', 'maxLength'],
  ['minItems', 'maxItems'],
] as const;

interface Prepared {
  root: Schema;
  lookup: Record<string, Schema | boolean>;
  parts: Schema[];
  patterns: RegExp[];
}

function prepare(schema: JsonObject): Prepared {
  const root: Schema = structuredClone(schema);
  const lookup = dereference(root);
  const parts = Object.values(lookup).filter((part) => typeof part === 'object');
  // A format is only an annotation in JSON Schema, and the library's patterns for some can backtrack for ever.
  for (const part of parts) delete part.format;
  // Other languages let any mark be escaped, where a Unicode pattern does not.
  for (const part of parts) {
    if (typeof part.pattern !== 'string') continue;
    part.pattern = part.pattern.replace(/\\(.)/gs, (both, mark: string) =>
      /[ !"#%&',:;<=>@_`~-]/.test(mark) ? `\\x${mark.charCodeAt(0).toString(16)}` : both,
    );
  }
  const sources = parts.flatMap((part) =>
    [part.pattern ?? [], Object.keys(part.patternProperties ?? {})].flat(),
  );
  return { root, lookup, parts, patterns: sources.map((source) => new RegExp(source, 'u')) };
}

/** Why no value can be checked against the schema or satisfy it, as far as that is plain to see. */
export function schemaFlaw(schema: JsonObject): string | undefined {
  try {
    const { parts, lookup } = prepare(schema);
    const broken = parts.find(
      ({ $ref, __absolute_ref__: target }) => $ref && lookup[target ?? $ref] === undefined,
    );
    return broken ? `The reference "${broken.$ref}" leads nowhere.` : parts.map(contradiction).find(Boolean);
  } catch (error) {
    return `The schema cannot be read: ${toFailure(error).message}.`;
  }
}

function contradiction(part: Schema): string | undefined {
  const { type, required, properties = {}, additionalProperties, patternProperties } = part;
  const unknownType = [type ?? []].flat().find((name) => !TYPES.includes(name));
  if (unknownType !== undefined) return `${JSON.stringify(unknownType)} is not a JSON Schema type.`;
  // The library takes anything else for a schema that accepts everything.
  const inner = [
    ...Object.values(properties ?? {}),
    ...[part.items ?? []].flat(),
    additionalProperties ?? true,
  ];
  if (!isObject(properties) || !inner.every((each) => isObject(each) || typeof each === 'boolean'))
    return 'Each property and item must be described by a schema, such as { "type": "string" }.';
  const notNumber = RANGES.flat().find((keyword) => !Number.isFinite(Number(part[keyword] ?? 0)));
  if (notNumber) return `"${notNumber}" must be a number.`;
  if (required !== undefined && !Array.isArray(required)) return '"required" must be an array of names.';
  const notList = LISTS.find((keyword) => part[keyword] !== undefined && !Array.isArray(part[keyword]));
  if (notList) return `"${notList}" must be an array of schemas.`;
  if (part.enum !== undefined && !listOf(part.enum).length) return 'An enum has no values.';
  const closed = additionalProperties === false && !patternProperties;
  const forbidden = required?.find((name) =>
    Object.hasOwn(properties, name) ? properties[name] === false : closed,
  );
  if (forbidden) return `The schema both requires and forbids "${forbidden}".`;
  const range = RANGES.find(([low, high]) => (part[low] ?? -Infinity) > (part[high] ?? Infinity));
  return range && `The schema's ${range[0]} is above its ${range[1]}.`;
}

function keysIn(value: unknown): string[] {
  if (isObject(value)) return Object.entries(value).flatMap(([key, part]) => [key, ...keysIn(part)]);
  return listOf(value).flatMap(keysIn);
}

/** How `value` breaks a schema from a map, in plain words. A schema with a flaw accepts nothing. */
export function violations(schema: JsonObject, value: unknown): string[] {
  const flaw = schemaFlaw(schema);
  if (flaw) return [`Nothing can be checked against its schema. ${flaw}`];
  try {
    return check(prepare(schema), value);
  } catch (error) {
    if (error instanceof SidelongError) throw error;
    // The library trusts its schema, and some faults show only with a value that reaches them.
    throw new SidelongError(
      'invalid_input',
      `The schema cannot check this value: ${toFailure(error).message}.`,
    );
  }
}

function check({ root, lookup, patterns }: Prepared, value: unknown): string[] {
  const deadline = Date.now() + TIME_LIMIT_MS;
  const texts = new Set([...Array.from(stringsIn(value), ([text]) => text), ...keysIn(value)]);
  for (const matcher of patterns.map(boundedMatcher)) for (const text of texts) matcher(text, 0, deadline);
  // References can multiply a small schema without end, and each is looked up here.
  const timedLookup = new Proxy(lookup, {
    get(target, uri: string): Schema | boolean | undefined {
      if (Date.now() > deadline)
        throw new SidelongError('invalid_input', 'The schema takes too long to check.');
      return target[uri];
    },
  });
  const { errors } = validate(value ?? null, root, '2019-09', timedLookup, false);
  const places = errors.map(({ instanceLocation }) => instanceLocation);
  return (
    errors
      .filter(({ instanceLocation }, i) => !places[i + 1]?.startsWith(`${instanceLocation}/`))
      // The library also reports a declared property that fails as an additional one.
      .filter(
        ({ keyword, instanceLocation }, i, own) =>
          keyword !== 'false' || own.findIndex((other) => other.instanceLocation === instanceLocation) === i,
      )
      .slice(0, 5)
      .map(({ instanceLocation, keyword, error }) => {
        const place = decodeURIComponent(instanceLocation.slice(2)).replaceAll('/', '.');
        const cause =
          keyword === 'false' ? 'Not an allowed property.' : error.replace(/^Instance /, 'The value ');
        return place ? `${place}: ${cause}` : cause;
      })
  );
}
