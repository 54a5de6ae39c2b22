import { SidelongError } from '../../../base/failure.ts';
import type { JsonObject } from '../../../base/json.ts';
import { httpUrl } from '../../../base/url.ts';
import { type Action, fillObject, type SitePage, type Step } from '../../site-maps/index.ts';
import { type Additions, additionsOf, ofStep, targetOf } from '../lesson/additions.ts';
import { collect } from './collect.ts';
import { callOnTarget, patiently } from './patience.ts';

export function isTaught({ extensions }: Action): boolean {
  return extensions.taught === true;
}

function stepsOf({ form }: Action): Step[] {
  return form.kind === 'workflow' ? form.workflow.steps : [];
}

/** Refuses before the first step, since a page load would cut the action off half done. */
function assertOnePage(action: Action, { loads }: Additions): void {
  const [step] = stepsOf(action)
    .slice(0, -1)
    .filter(({ id }) => ofStep(loads, id));
  if (!step) return;
  throw new SidelongError(
    'capability_unavailable',
    `This action goes on after a page load (at step "${step.id}"), so it needs the Sidelong extension. Nothing was done.`,
  );
}

function elsewhere(url: unknown): SidelongError {
  const { pathname = '/', search = '', hash = '' } = httpUrl(String(url)) ?? {};
  return new SidelongError(
    'capability_unavailable',
    `This step needs the page ${pathname + search + hash}, which the chat cannot open. Go there, and run the action again.`,
  );
}

/** The page as each step of an action sees it: a taught step's own primitive goes by what teaching added. */
export function stepPages(action: Action, input: JsonObject, page: SitePage): (step: Step) => SitePage {
  if (!isTaught(action)) return () => page;
  const additions = additionsOf(action.extensions);
  if (page.endsAtPageLoad) assertOnePage(action, additions);

  async function perform({ id, primitive }: Step, args: JsonObject): Promise<unknown> {
    if (page.endsAtPageLoad && primitive === 'browser.navigate') throw elsewhere(args.url);
    const field = ofStep(additions.pauses, id);
    if (field !== undefined) return page.call('teach.pause', { field });
    const listing = ofStep(additions.lists, id);
    if (listing) {
      const next = listing.next && (await fillObject(listing.next, { input }));
      return collect(page, action.name, args, { ...listing, next });
    }
    const target = targetOf(additions, id);
    if (!target) return page.call(primitive, args);
    const given = /^\{% input\./.test(String(target.template.name));
    return callOnTarget(page, primitive, args, {
      ...(await fillObject(target.template, { input })),
      ...(given && { given }),
    });
  }

  return (step) => ({
    ...page,
    call: (primitive, args) =>
      primitive === step.primitive ? perform(step, args) : page.call(primitive, args),
  });
}

/** A taught action has no wait after its last step, so its postcondition gets the time to come true. */
export async function confirm<T>(
  action: Action,
  { signal }: SitePage,
  verify: () => Promise<T>,
): Promise<T | undefined> {
  if (!isTaught(action)) return verify();
  return patiently(/^state_postcondition_failed$/, signal, verify);
}
