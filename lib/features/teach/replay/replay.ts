import { attempt, SidelongError } from '../../../base/failure.ts';
import { dig, type JsonObject } from '../../../base/json.ts';
import { httpUrl } from '../../../base/url.ts';
import { linesSchema, type PageLines } from '../../../page/lines-schema.ts';
import {
  type Action,
  type Confirmation,
  fillObject,
  onlyLooks,
  type SitePage,
  type Step,
  type Verify,
} from '../../site-maps/index.ts';
import { type Additions, additionsOf, ofStep, targetOf } from '../lesson/additions.ts';
import { collect } from './collect.ts';
import { callOnTarget, patiently, TARGET_FAULTS } from './patience.ts';
import { assertAccepted, lookAt, mayPress, prove } from './proof.ts';

export function isTaught({ extensions }: Action): boolean {
  return extensions.taught === true;
}

function stepsOf({ form }: Action): Step[] {
  return form.kind === 'workflow' ? form.workflow.steps : [];
}

/** Refuses before the first step, since a page load would cut the action off half done. */
function assertOnePage(action: Action, { loads, tabs }: Additions): void {
  const [step] = stepsOf(action)
    .slice(0, -1)
    .filter(({ id }) => ofStep(loads, id) ?? ofStep(tabs, id));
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

/** What each run's page showed just before its latest press, and what the run was given. */
const beginnings = new WeakMap<SitePage, { before?: PageLines; input: JsonObject }>();

/** The page as each step of an action sees it: a taught step's own primitive goes by what teaching added. */
export function stepPages(action: Action, input: JsonObject, page: SitePage): (step: Step) => SitePage {
  if (!isTaught(action)) return () => page;
  const additions = additionsOf(action.extensions);
  if (page.endsAtPageLoad) assertOnePage(action, additions);
  const lists = Object.keys(additions.lists).length > 0;
  const lastChange =
    stepsOf(action).findLast(({ primitive }) => mayPress(primitive)) ??
    stepsOf(action).findLast(({ primitive }) => !onlyLooks(primitive));
  let openedTab: unknown;
  beginnings.delete(page);

  async function moveTo(tab: 'opened' | 'first'): Promise<void> {
    if (tab === 'opened' && typeof openedTab !== 'number')
      throw new SidelongError('tab_closed', 'The page did not open the tab in which the action goes on.');
    await page.moveTo?.(tab === 'opened' ? Number(openedTab) : undefined);
  }

  async function perform(step: Step, args: JsonObject): Promise<unknown> {
    const tab = ofStep(additions.tabs, step.id);
    if (tab) await moveTo(tab);
    // A list is its own proof.
    if (step === lastChange && !lists) beginnings.set(page, { before: await lookAt(page, true), input });
    const result = await byAdditions(step, args);
    openedTab = dig(result, 'opened_tab') ?? openedTab;
    return result;
  }

  /** A result may take a moment to show, and must not be the last run's. */
  function readOutput(args: JsonObject): Promise<unknown> {
    const { before } = beginnings.get(page) ?? {};
    return patiently(TARGET_FAULTS, page.signal, async (leftMs) => {
      const seen = await attempt(async () => linesSchema.parse(await page.call('dom.lines', args)));
      const text = seen.ok ? seen.value.lines.map((line) => line.text).join('\n') : '';
      const isOld = seen.ok && before && leftMs > 0 && !seen.value.lines.some(({ fresh }) => fresh);
      if (text && !isOld) return { text };
      if (before) assertAccepted(before, await lookAt(page), input);
      throw seen.ok
        ? new SidelongError('target_not_found', 'The result is empty.')
        : new SidelongError(seen.failure.code, seen.failure.message);
    });
  }

  async function byAdditions({ id, primitive }: Step, args: JsonObject): Promise<unknown> {
    if (primitive === 'dom.lines') return readOutput(args);
    if (page.endsAtPageLoad && primitive === 'browser.navigate') throw elsewhere(args.url);
    const field = ofStep(additions.pauses, id);
    if (field !== undefined) return page.call('teach.pause', { field });
    const listing = ofStep(additions.lists, id);
    if (listing) {
      const next = listing.next && (await fillObject(listing.next, { input }));
      return collect(page, action.name, args, { ...listing, next });
    }
    const target = targetOf(additions, id);
    if (!target && primitive === 'form.fill')
      return patiently(TARGET_FAULTS, page.signal, () => page.call(primitive, args));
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
export async function confirm(action: Action, page: SitePage, verify: Verify): Promise<Confirmation> {
  if (!isTaught(action)) return { projection: await verify() };
  const { before, input = {} } = beginnings.get(page) ?? {};
  return patiently(/^(?:state_postcondition_failed|unproven)$/, page.signal, async (leftMs) => {
    if (!before) return { projection: await verify() };
    const { projection, proof } = await prove(page, verify, input, before);
    // Only a text can still come.
    if (proof === 'not yet' && leftMs > 0) throw new SidelongError('unproven', 'Nothing new shows.');
    return { projection, ...(proof !== 'proven' && { proves: false as const }) };
  });
}
