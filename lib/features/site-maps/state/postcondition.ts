import { SidelongError } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';
import type { SiteMap } from '../map/site-map.ts';
import type { SitePage } from '../map/site-page.ts';
import { evaluateAs, observe } from './projection.ts';

/** Checks that the page shows what a workflow set out to do. Gives the projection it read, if there is a check. */
export async function verifyPostcondition(
  map: SiteMap,
  action: string,
  input: JsonObject,
  page: SitePage,
  supposed?: JsonObject,
): Promise<string | undefined> {
  const check = map.postconditions.get(action);
  if (!check) return undefined;
  const projection = check !== 'invalid' && map.projections.find(({ name }) => name === check.projection);
  if (!projection) {
    throw new SidelongError(
      'invalid_state_postcondition',
      'Its postcondition or the projection it names is not valid.',
    );
  }
  const state = supposed ?? (await observe(projection, page)).state;
  if (await evaluateAs('invalid_state_postcondition', check.verify.expression, { state, input }))
    return projection.name;
  throw new SidelongError(
    'state_postcondition_failed',
    check.failure_message ?? 'The page does not show the expected result.',
  );
}
