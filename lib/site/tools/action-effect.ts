import { hashOf, stringsIn } from '../../common/json.ts';
import type { Tab } from '../../page/pages.ts';
import { soundsConsequential } from '../../tools/named-consequence.ts';
import { originOf } from '../../tools/origin.ts';
import type { Effect } from '../../tools/tool.ts';
import { assertCallable } from '../actions/call.ts';
import type { Catalog } from '../actions/catalog.ts';
import type { SiteRequest } from '../actions/request.ts';
import { onlyLooks } from '../map/primitive-names.ts';
import type { Action } from '../map/site-map.ts';

function primitivesOf({ form }: Action): string[] {
  if (form.kind === 'binding') return [form.primitive];
  return form.kind === 'workflow' ? form.workflow.steps.map(({ primitive }) => primitive) : [];
}

/** The action, and those that it calls by name, which the same yes covers. */
function withNested(action: Action, catalog: Catalog): Action[] {
  const reached = new Set([action]);
  for (const each of reached) {
    if (!primitivesOf(each).includes('actions.site')) continue;
    for (const [text] of stringsIn(each.form)) {
      const nested = catalog.action(text)?.item;
      if (nested) reached.add(nested);
    }
  }
  return [...reached];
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
  const all = withNested(action, catalog);
  // A caller's arguments win over a binding's, so with no schema to hold them they could aim it anywhere.
  const unchecked = action.form.kind === 'binding' && !action.inputSchema && input;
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
        unchecked,
      ]),
    },
  };
}
