import * as z from 'zod/mini';
import { SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject } from '../../../base/json.ts';
import { validate } from '../../../base/validate.ts';
import { PRIMITIVE_NAMES } from '../map/primitive-names.ts';
import type { Projection } from '../map/schema.ts';
import type { SitePage } from '../map/site-page.ts';
import { evaluateAs, type Observation } from './projection.ts';

export const markerSchema = z.looseObject({
  id: z.string(),
  type: z.enum(['cursor', 'pointer']),
  recipe: z.array(
    z.object({
      primitive: z.string().check(z.refine((name) => PRIMITIVE_NAMES.has(name), 'not a primitive')),
      args: z.optional(z.record(z.string(), z.unknown())),
    }),
  ),
});

export type Marker = z.infer<typeof markerSchema>;

export async function markersOf(
  { markers }: Projection,
  { state, extraction }: Observation,
): Promise<Marker[]> {
  const expression = dig(markers, 'expression') ?? markers;
  const root = { state, records: extraction.records, url: extraction.url };
  const found =
    typeof expression === 'string' ? await evaluateAs('state_projection_failed', expression, root) : markers;
  return validate(z.array(markerSchema), [found ?? []].flat(), 'markers');
}

/** `marker.query`, `cursor.move_to` and `pointer.move_to`: each follows the marker's recipe to its place. */
export async function locateMarker(
  primitive: string,
  { id, type, recipe }: Marker,
  page: SitePage,
): Promise<JsonObject> {
  if (primitive !== 'marker.query' && primitive !== `${type}.move_to`) {
    throw new SidelongError('invalid_input', `"${id}" is a ${type} marker.`);
  }
  let last: unknown = null;
  for (const step of recipe) last = await page.call(step.primitive, step.args ?? {});
  const location = dig(last, 'clickable_center') ?? last;
  if (primitive === 'pointer.move_to')
    await page.call('pointer.move', { x: dig(location, 'x'), y: dig(location, 'y') });
  return { marker: id, type, location };
}
