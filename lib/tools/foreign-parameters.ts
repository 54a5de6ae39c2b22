import { schemaFlaw } from '../base/json-schema.ts';

/** A schema from a page or a server. Providers refuse a whole request over one that is broken or not an object's. */
export function foreignParameters(given: Record<string, unknown>): Record<string, unknown> {
  const usable = (given.type ?? 'object') === 'object' && !schemaFlaw(given);
  return { type: 'object', properties: {}, ...(usable && given) };
}
