import * as z from 'zod/mini';
/** Arguments that site maps use and a model seldom needs. They are accepted, but left out of its catalog. */
export const unlisted = z.registry();

export function rare<Schema extends z.ZodMiniType>(schema: Schema): Schema {
  unlisted.add(schema);
  return schema;
}
