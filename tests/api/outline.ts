const MAX_LINE = 500;

const indented = (lines: string[]) => lines.join('\n').replace(/^(?=.)/gm, '  ');

function braced(fields: string[]): string {
  const line = `{ ${fields.join('; ')} }`;
  return line.length > MAX_LINE ? `{\n${indented(fields)}\n}` : line;
}

/** A JSON Schema in the manner of TypeScript: what it accepts, without the prose. */
function typeOf(schema): string {
  if (schema.$ref) return schema.$ref;
  if ('const' in schema) return JSON.stringify(schema.const);
  if (schema.enum) return schema.enum.map((value) => JSON.stringify(value)).join(' | ');
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.map(typeOf).join(' | ');
  const fields = fieldsOf(schema);
  const limits = Object.entries(schema).flatMap(([keyword, value]) =>
    /^(?:(?:exclusive)?(?:min|max)|pattern)/i.test(keyword) && Math.abs(value) !== Number.MAX_SAFE_INTEGER
      ? `${keyword} ${value}`
      : [],
  );
  const type = schema.items
    ? `list of (${typeOf(schema.items)})`
    : fields.length
      ? braced(fields)
      : [schema.type ?? 'any'].flat().join(' | ');
  return limits.length ? `${type} (${limits.join(', ')})` : type;
}

function fieldsOf({ properties = {}, required = [], additionalProperties: rest }): string[] {
  return [
    ...Object.keys(properties)
      .sort()
      .map((name) => `${name}${required.includes(name) ? '' : '?'}: ${typeOf(properties[name])}`),
    ...(rest === false ? ['nothing else'] : []),
    ...(Object.keys(rest ?? {}).length ? [`[any name]: ${typeOf(rest)}`] : []),
  ];
}

/** A heading, with its lines indented below it. */
export const section = (heading: string, lines: string[]) =>
  lines.length ? `${heading}\n${indented(lines)}\n` : `${heading}\n`;

/** Named schemas in order, each with a line for each of its fields. */
export const outline = (schemas: [name: string, schema: object][]) =>
  schemas
    .toSorted(([a], [b]) => (a < b ? -1 : 1))
    .map(([name, schema]) => section(name, schema.properties ? fieldsOf(schema) : [typeOf(schema)]))
    .join('');
