import * as z from 'zod/mini';
import { unlisted } from '../page/locate/schema.ts';

const ENFORCED_ANYWAY = ['maxLength', 'maxItems', 'default'];

/** The JSON Schema that a model sees: without rare arguments, and without limits that it will not meet. */
export function parametersOf(args: z.ZodMiniType): Record<string, unknown> {
  const { $schema: _, ...parameters } = z.toJSONSchema(args, {
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      for (const keyword of ENFORCED_ANYWAY) delete jsonSchema[keyword];
      const { def } = zodSchema._zod;
      if (def.type !== 'object') return;
      for (const [key, field] of Object.entries(def.shape)) {
        if (unlisted.has(field)) delete jsonSchema.properties?.[key];
      }
    },
  });
  return parameters;
}
