import * as z from 'zod/mini';
import type { JsonObject } from '../../../base/json.ts';
import {
  actionSchema,
  declaredFileSchema,
  postconditionSchema,
  projectionSchema,
  workflowSchema,
} from './schema.ts';

/** The JSON Schema that editors use for `actions.json`, made from the schemas that the loader checks with. */
export function editorSchema(): JsonObject {
  const postconditions = z.union([
    z.record(z.string(), z.union([postconditionSchema, z.string()])),
    z.string(),
  ]);
  const map = z.looseObject({
    protocol: z.literal('actions.json'),
    prompt: z
      .optional(z.unknown())
      .check(z.describe('Guidance for the model: a string, or an object of strings.')),
    tools: z.array(z.extend(actionSchema, { workflow: z.optional(workflowSchema) })),
    state_projections: z.optional(
      z.array(z.extend(projectionSchema, { postconditions: z.optional(postconditions) })),
    ),
    x_actions: z.optional(z.looseObject({ files: z.optional(z.array(declaredFileSchema)) })),
  });
  return { title: 'actions.json site map', ...z.toJSONSchema(map, { io: 'input', target: 'draft-7' }) };
}
