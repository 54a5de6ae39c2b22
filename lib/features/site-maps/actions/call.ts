import { SidelongError } from '../../../base/failure.ts';
import { dig, isObject, type JsonObject, listOf } from '../../../base/json.ts';
import { violations } from '../../../base/json-schema.ts';
import type { Step } from '../map/schema.ts';
import { describeFailure, SiteError } from '../map/site-error.ts';
import type { Action, SiteMap } from '../map/site-map.ts';
import type { SitePage } from '../map/site-page.ts';
import { verifyPostcondition } from '../state/postcondition.ts';
import { runWorkflow } from '../workflow/run.ts';

/** Throws unless the postcondition holds, of the page or of a state that is only supposed. Gives its projection. */
export type Verify = (supposed?: JsonObject) => Promise<string | undefined>;

export interface Confirmation {
  projection?: string;
  /** False if it would have held without the action. */
  proves?: false;
}

const UNPROVEN = 'Every step ran, but the check was true before, so it does not show that this worked.';

/** How a feature takes part in running a workflow. */
export interface Replay {
  /** The page as each step sees it. */
  stepPages(action: Action, input: JsonObject, page: SitePage): (step: Step) => SitePage;
  /** Decides when, and how patiently, to `verify` the postcondition. */
  confirm(action: Action, page: SitePage, verify: Verify): Promise<Confirmation>;
}

/** The caller's values win, and arrays are replaced. */
function merged(base: JsonObject, given: JsonObject): JsonObject {
  const deeper = Object.entries(given).map(([key, value]) => {
    const under = Object.hasOwn(base, key) ? base[key] : undefined;
    return [key, isObject(under) && isObject(value) ? merged(under, value) : value];
  });
  return { ...base, ...Object.fromEntries(deeper) };
}

const folded = (text: unknown): string => String(text).replace(/\s+/g, ' ').trim().toLowerCase();

/** Gives each text the spelling of the one choice in its `enum` that it matches, case and spacing aside. */
function respelled(input: JsonObject, schema: JsonObject | undefined): JsonObject {
  const entries = Object.entries(input).map(([name, value]) => {
    const choices = listOf(dig(schema, 'properties', name, 'enum')).filter(
      (each) => typeof each === 'string',
    );
    const matches = choices.filter((each) => typeof value === 'string' && folded(each) === folded(value));
    return [name, matches.length === 1 ? matches[0] : value];
  });
  return Object.fromEntries(entries);
}

/** Throws unless the action can run with this input, and gives the input to run it with. */
export function assertCallable({ name, form, inputSchema }: Action, given: JsonObject): JsonObject {
  if (form.kind === 'unusable') throw new SidelongError(form.failure.code, form.failure.message);
  const input = respelled(given, inputSchema);
  const faults = inputSchema ? violations(inputSchema, input) : [];
  if (!faults.length) return input;
  throw new SiteError('invalid_input', `Invalid arguments for "${name}". ${faults.join(' ')}`, {
    input_schema: inputSchema,
  });
}

export async function callAction(
  action: Action,
  map: SiteMap,
  given: JsonObject,
  page: SitePage,
  replay?: Replay,
): Promise<unknown> {
  const input = assertCallable(action, given);
  const { name, form } = action;
  if (form.kind === 'binding') {
    const value = await page.call(form.primitive, merged(form.arguments, input));
    return { ok: true, primitive: form.primitive, action: name, value };
  }
  if (form.kind !== 'workflow') return form.kind === 'static' ? form.output : undefined;

  const { value, warnings } = await runWorkflow(
    form.workflow,
    input,
    page,
    replay?.stepPages(action, input, page),
  );
  const result = {
    ok: true,
    primitive: 'actions.workflow',
    action: name,
    value,
    warnings: warnings.length ? warnings : undefined,
  };
  try {
    const verify: Verify = (supposed) => verifyPostcondition(map, name, input, page, supposed);
    const found: Confirmation = (await replay?.confirm(action, page, verify)) ?? {
      projection: await verify(),
    };
    if (!found.projection) return result;
    const unproven = found.proves === false && typeof value === 'string' && { value: UNPROVEN };
    return { ...result, ...unproven, postcondition: { ok: true, ...found } };
  } catch (error) {
    page.signal.throwIfAborted();
    const { code, message } = describeFailure(error);
    throw new SiteError(
      code,
      code.startsWith('site_') ? message : `Every step ran, but the result is not confirmed. ${message}`,
      {
        value,
        postcondition: { ok: false },
        failure_class: 'postcondition_failed',
      },
    );
  }
}
