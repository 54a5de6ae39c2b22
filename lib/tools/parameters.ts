import * as z from 'zod/mini';
import type { JsonObject } from '../base/json.ts';
import { oncePer } from '../base/once-per.ts';
import { unlisted } from '../base/rare.ts';
import { foreignSchemas, withReport } from './arguments.ts';
import type { ToolInfo } from './tool.ts';

const ENFORCED_ANYWAY = ['maxLength', 'maxItems', 'default', 'propertyNames'];
const TEXT = { type: 'string' };
const FIELDS = {
  kind: { ...TEXT, enum: ['generic', 'debugger'] },
  intended_tool: TEXT,
  actions_json_path: TEXT,
  reason: TEXT,
};
const JUSTIFICATION = { type: 'object', properties: FIELDS, required: Object.keys(FIELDS) };

/** Without rare arguments, and without limits that a model will not meet. */
export const schemaOf = oncePer((args: z.ZodMiniType): JsonObject => {
  const { $schema: _, ...parameters } = z.toJSONSchema(args, {
    io: 'input',
    override({ zodSchema, jsonSchema }) {
      for (const keyword of ENFORCED_ANYWAY) delete jsonSchema[keyword];
      for (const bound of ['minimum', 'maximum'])
        if (Math.abs(Number(jsonSchema[bound])) === Number.MAX_SAFE_INTEGER) delete jsonSchema[bound];
      const { def } = zodSchema._zod;
      if (def.type === 'record' && def.valueType._zod.def.type === 'unknown')
        jsonSchema.additionalProperties = true;
      if (def.type !== 'object') return;
      delete jsonSchema.additionalProperties;
      for (const [key, field] of Object.entries(def.shape))
        if (unlisted.has(field)) delete jsonSchema.properties?.[key];
    },
  });
  return parameters;
});

/** The JSON Schema that an outside agent sees. */
export function parametersOf({ args, justify }: Pick<ToolInfo, 'args' | 'justify'>): JsonObject {
  const schema = foreignSchemas.get(args) ?? schemaOf(args);
  return justify ? withReport(schema, JUSTIFICATION) : schema;
}
