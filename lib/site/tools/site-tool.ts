import { wrapUntrusted } from '../../agent/reading/untrusted.ts';
import type { Tab } from '../../page/pages.ts';
import { originOf } from '../../tools/origin.ts';
import { targetTab } from '../../tools/target-tab.ts';
import type { Effect, PlannedCall, Tool, ToolContext, ToolOutput } from '../../tools/tool.ts';
import { assertCallable } from '../actions/call.ts';
import { LIST_BYTES, shortGuidance } from '../actions/list.ts';
import { MODES, parseRequest, type SiteRequest } from '../actions/request.ts';
import { onlyLooks } from '../map/primitive-names.ts';
import type { Action } from '../map/site-map.ts';
import { describeFailure } from '../site-error.ts';
import { READ_BYTES } from '../state/state-reader.ts';
import type { SiteAccess } from './site-access.ts';
import { tabPage } from './tab-page.ts';

const TIME_LIMIT_MS = 10 * 60_000;
const GUIDANCE_CHARS = 600;
const BYTES_PER_TOKEN = 2;

const DESCRIPTION =
  'Stored actions, page state and saved context for this site. Try these first: list, then call. Use primitives only where they are missing or fall short.';

const PARAMETERS = {
  type: 'object',
  properties: {
    mode: { type: 'string', enum: MODES },
    action: { type: 'string' },
    arguments: { type: 'object', additionalProperties: true, description: 'For the action or summary' },
    query: { type: 'string', description: 'Searches the list' },
    projection_name: { type: 'string' },
    summary_name: { type: 'string' },
  },
  required: ['mode'],
};

function primitivesOf({ form }: Action): string[] {
  if (form.kind === 'binding') return [form.primitive];
  return form.kind === 'workflow' ? form.workflow.steps.map(({ primitive }) => primitive) : [];
}

/** An action that changes the site is approved as a whole. One that only looks is left to its steps' own rules. */
async function changeOf(
  request: SiteRequest,
  tab: Tab,
  { actions }: SiteAccess,
): Promise<Effect | undefined> {
  const { mode, action: name, arguments: input = {} } = request;
  const action = mode === 'call' && name ? (await actions.catalog(tab.url)).action(name)?.item : undefined;
  if (action) assertCallable(action, input);
  if (!action || primitivesOf(action).every(onlyLooks)) return undefined;
  return {
    access: 'act',
    tab,
    summary: `Run the stored action ${action.name}`,
    grantName: `actions.site ${action.name}`,
    sends: { to: originOf(tab.url), text: JSON.stringify(input) },
  };
}

function failedOutput(error: unknown): ToolOutput {
  const { code, message, ...details } = describeFailure(error);
  const text = Object.keys(details).length ? `${message}\n${JSON.stringify({ code, ...details })}` : message;
  return { text, errorCode: code, untrusted: true };
}

async function plan(access: SiteAccess, args: unknown, context: ToolContext): Promise<PlannedCall> {
  const tab = await targetTab(context);
  const asked = parseRequest(args);
  const most = asked.mode.startsWith('state') ? READ_BYTES : LIST_BYTES;
  const request = {
    ...asked,
    max_bytes: asked.max_bytes ?? Math.min(context.budgetTokens * BYTES_PER_TOKEN, most),
  };
  const reading: Effect = { access: 'read', tab, summary: "Read this site's stored actions and state" };
  let change: Effect | undefined;
  try {
    change = await changeOf(request, tab, access);
  } catch (error) {
    // The cause quotes the map, so it goes out as an untrusted result and not as a plain error.
    return { effect: reading, run: async () => failedOutput(error) };
  }
  return {
    effect: change ?? reading,
    run: async (signal, callStep) => {
      try {
        const value = await access.actions.run(
          request,
          tabPage(tab, access, { ...context, signal }, callStep),
        );
        return { text: JSON.stringify(value ?? null), value, untrusted: true };
      } catch (error) {
        signal.throwIfAborted();
        return failedOutput(error);
      }
    },
  };
}

/** `actions.site`. `guidance` is from the maps of the site at `url`. */
export function siteTool(access: SiteAccess, url: string, guidance: string): Tool {
  const quoted =
    guidance && `\nThe map's guidance:\n${wrapUntrusted(shortGuidance(guidance, GUIDANCE_CHARS))}`;
  return {
    name: 'actions.site',
    description: DESCRIPTION + quoted,
    parameters: PARAMETERS,
    origin: guidance ? originOf(url) : undefined,
    timeoutMs: TIME_LIMIT_MS,
    plan: (args, context) => plan(access, args, context),
  };
}
