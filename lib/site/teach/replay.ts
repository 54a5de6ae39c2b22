import type { JsonObject } from '../../common/json.ts';
import { fillObject } from '../expression/slots.ts';
import type { Step } from '../map/schema.ts';
import type { Action } from '../map/site-map.ts';
import type { SitePage } from '../site-page.ts';
import { additionsOf, ofStep, targetOf } from './additions.ts';
import { collect } from './collect.ts';
import { callOnTarget, patiently } from './patience.ts';

export function isTaught({ extensions }: Action): boolean {
  return extensions.taught === true;
}

/** The page as each step of an action sees it: a taught step's own primitive goes by what teaching added. */
export function stepPages(action: Action, input: JsonObject, page: SitePage): (step: Step) => SitePage {
  if (!isTaught(action)) return () => page;
  const additions = additionsOf(action.extensions);

  async function perform({ id, primitive }: Step, args: JsonObject): Promise<unknown> {
    const field = ofStep(additions.pauses, id);
    if (field !== undefined) return page.call('teach.pause', { field });
    const listing = ofStep(additions.lists, id);
    if (listing) {
      const next = listing.next && (await fillObject(listing.next, { input }));
      return collect(page, action.name, args, { ...listing, next });
    }
    const target = targetOf(additions, id);
    if (!target) return page.call(primitive, args);
    return callOnTarget(page, primitive, args, await fillObject(target.template, { input }));
  }

  return (step) => ({
    ...page,
    call: (primitive, args) =>
      primitive === step.primitive ? perform(step, args) : page.call(primitive, args),
  });
}

/** A taught action has no wait after its last step, so its postcondition gets the time to come true. */
export function confirm<T>(action: Action, { signal }: SitePage, verify: () => Promise<T>): Promise<T> {
  return isTaught(action) ? patiently(/^state_postcondition_failed$/, signal, verify) : verify();
}
