import { dig, hashOf, type JsonObject, stringsIn } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Effect } from '../../../tools/effect.ts';
import { soundsConsequential } from '../../../tools/named-consequence.ts';
import { assertCallable } from '../actions/call.ts';
import type { Catalog } from '../actions/catalog.ts';
import type { SiteRequest } from '../actions/request.ts';
import { hasSlotMark } from '../expression/slots.ts';
import { onlyLooks } from '../map/primitive-names.ts';
import type { Action } from '../map/site-map.ts';

function primitivesOf({ form }: Action): string[] {
  if (form.kind === 'binding') return [form.primitive];
  return form.kind === 'workflow' ? form.workflow.steps.map(({ primitive }) => primitive) : [];
}

const isComputed = (value: unknown): boolean => typeof value === 'string' && hasSlotMark(value);

/** A binding that takes the name of an action among its arguments. */
const relays = (action?: Action): boolean =>
  action?.form.kind === 'binding' && action.form.primitive === 'actions.site';

/** Whether it leaves to an expression which action it calls. */
function callsAny({ form }: Action, catalog: Catalog): boolean {
  const steps = form.kind === 'workflow' ? form.workflow.steps : [];
  return steps.some(({ primitive, args }) => {
    if (primitive !== 'actions.site') return false;
    const name = dig(args, 'action');
    const deciding = relays(catalog.action(String(name))?.item)
      ? [...stringsIn(args)].map(([text]) => text)
      : [args, name];
    return deciding.some(isComputed);
  });
}

function calledBy(action: Action, input: JsonObject, catalog: Catalog): Action[] {
  if (!primitivesOf(action).includes('actions.site')) return [];
  if (callsAny(action, catalog)) return catalog.maps.flatMap(({ map }) => map.actions);
  return [...stringsIn([action.form, relays(action) && input])].flatMap(
    ([text]) => catalog.action(text)?.item ?? [],
  );
}

/** The action, and those that it may call, which the same yes covers. */
function withNested(action: Action, input: JsonObject, catalog: Catalog): Action[] {
  const reached = new Set([action]);
  for (const each of reached) for (const nested of calledBy(each, input, catalog)) reached.add(nested);
  return [...reached];
}

/** A caller's arguments win over a binding's, so those that no schema holds could aim it anywhere. */
function uncheckedInput({ form, inputSchema }: Action, input: JsonObject): JsonObject | false {
  if (form.kind !== 'binding') return false;
  const unchecked = Object.entries(input).filter(
    ([name]) => dig(inputSchema, 'properties', name) === undefined,
  );
  return (!inputSchema || unchecked.length > 0) && Object.fromEntries(unchecked);
}

function changesSite(action: Action): boolean {
  return !primitivesOf(action).every(onlyLooks);
}

function isConsequential({ name, extensions }: Action): boolean {
  return extensions.effect === 'durable_mutation' || soundsConsequential(name);
}

/** An action that changes the site is approved as a whole. One that only looks is left to its steps' own rules. */
export function actionEffect(request: SiteRequest, tab: Tab, catalog: Catalog): Effect | undefined {
  const { mode, action: name, arguments: input = {} } = request;
  const action = mode === 'call' && name ? catalog.action(name)?.item : undefined;
  if (action) assertCallable(action, input);
  if (!action || !changesSite(action)) return undefined;
  const all = withNested(action, input, catalog);
  return {
    access: 'act',
    tab,
    summary: `Run the stored action ${action.name}`,
    sends: { to: originOf(tab.url), text: JSON.stringify(input) },
    consequential: all.filter(changesSite).some(isConsequential),
    stored: {
      name: `actions.site ${action.name}`,
      version: hashOf([
        all.map(({ form, inputSchema, extensions }) => [form, inputSchema ?? null, extensions]),
        uncheckedInput(action, input),
      ]),
    },
  };
}
