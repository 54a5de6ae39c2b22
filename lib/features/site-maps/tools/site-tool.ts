import { SidelongError } from '../../../base/failure.ts';
import { originOf } from '../../../base/site.ts';
import { clipToTokens } from '../../../base/tokens.ts';
import { wrapUntrusted } from '../../../base/untrusted.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import type { Effect, PlannedCall, Tool, ToolContext, ToolOutput } from '../../../tools/tool.ts';
import { LIST_BYTES, shortGuidance } from '../actions/list.ts';
import { MODES, parseRequest } from '../actions/request.ts';
import { describeFailure } from '../map/site-error.ts';
import { READ_BYTES } from '../state/state-reader.ts';
import { actionEffect } from './action-effect.ts';
import type { SiteAccess } from './site-access.ts';
import { tabPage } from './tab-page.ts';

const TIME_LIMIT_MS = 10 * 60_000;
const GUIDANCE_TOKENS = 200;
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
  const changeAt = async (url: string): Promise<Effect | undefined> =>
    actionEffect(request, tab, await access.actions.catalog(url));
  let change: Effect | undefined;
  try {
    change = await changeAt(tab.url);
  } catch (error) {
    // The cause quotes the map, so it goes out as an untrusted result and not as a plain error.
    return { effect: reading, run: async () => failedOutput(error) };
  }
  return {
    effect: change ?? reading,
    run: async (signal, callStep) => {
      try {
        const page = tabPage(tab, access, { ...context, signal }, callStep);
        if (change && (await changeAt(await page.url()))?.stored?.version !== change.stored?.version) {
          throw new SidelongError(
            'target_changed',
            'The action changed after it was checked, so nothing ran.',
          );
        }
        const value = await access.actions.run(request, page);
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
  const shown = clipToTokens(guidance, GUIDANCE_TOKENS);
  const quoted = guidance && `\nThe map's guidance:\n${wrapUntrusted(shortGuidance(guidance, shown.length))}`;
  return {
    name: 'actions.site',
    description: DESCRIPTION + quoted,
    parameters: PARAMETERS,
    origin: guidance ? originOf(url) : undefined,
    timeoutMs: TIME_LIMIT_MS,
    plan: (args, context) => plan(access, args, context),
  };
}
