import type { JsonObject } from '../../../base/json.ts';
import { type Parameter, slug } from './lesson.ts';

const TYPES = {
  date: { type: 'string', format: 'date' },
  file: { type: 'string', format: 'file' },
  number: { type: 'number' },
  'yes-no': { type: 'boolean' },
};

export function inputSchemaOf(parameters: Parameter[]): JsonObject {
  const properties = parameters.map(({ name, options, label, kind, example, optional }) => [
    name,
    {
      ...(kind ? TYPES[kind] : { type: 'string' }),
      // A checkbox with no value is set as it was in the demonstration.
      default: kind === 'yes-no' && !optional ? example === 'true' : undefined,
      description: label && slug(label, 9) !== name ? label : undefined,
      ...(options.length > 0 && { enum: [...new Set(options)] }),
    },
  ]);
  const required = parameters.flatMap(({ name, kind, optional }) =>
    optional || kind === 'yes-no' ? [] : name,
  );
  return {
    type: 'object',
    required,
    properties: Object.fromEntries(properties),
    additionalProperties: false,
  };
}
