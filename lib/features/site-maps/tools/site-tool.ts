import { SidelongError } from '../../../base/failure.ts';
import { originOf } from '../../../base/site.ts';
import { clipToTokens } from '../../../base/tokens.ts';
import { wrapUntrusted } from '../../../base/untrusted.ts';
import type { Effect } from '../../../tools/effect.ts';
import { defineTool, output, type PlannedCall, type Run, type ToolOutput } from '../../../tools/tool.ts';
import { LIST_BYTES, shortGuidance } from '../actions/list.ts';
import { requestSchema, type SiteRequest } from '../actions/request.ts';
import { describeFailure } from '../map/site-error.ts';
import { READ_BYTES } from '../state/state-reader.ts';
import { actionEffect } from './action-effect.ts';
import type { SiteAccess } from './site-access.ts';
import { tabPage } from './tab-page.ts';

const TIME_LIMIT_MS = 10 * 60_000;
const GUIDANCE_TOKENS = 200;
const BYTES_PER_TOKEN = 2;

function failedOutput(error: unknown): ToolOutput {
  const details = describeFailure(error);
  const { code, message, ...more } = details;
  const content = Object.keys(more).length ? `${message}\n${JSON.stringify({ code, ...more })}` : message;
  return output(details, { content, errorCode: code });
}

async function plan(asked: SiteRequest, run: Run, access: SiteAccess): Promise<PlannedCall> {
  const tab = await run.tab();
  const most = asked.mode.startsWith('state') ? READ_BYTES : LIST_BYTES;
  const request = {
    ...asked,
    max_bytes: asked.max_bytes ?? Math.min(run.budgetTokens * BYTES_PER_TOKEN, most),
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
    run: async () => {
      try {
        const page = tabPage(tab, access, run);
        if (change && (await changeAt(await page.url()))?.stored?.version !== change.stored?.version) {
          throw new SidelongError(
            'target_changed',
            'The action changed after it was checked, so nothing ran.',
          );
        }
        return output((await access.actions.run(request, page)) ?? null);
      } catch (error) {
        run.signal.throwIfAborted();
        return failedOutput(error);
      }
    },
  };
}

export const siteTool = defineTool({
  name: 'actions.site',
  args: requestSchema,
  readsWorkspace: true,
  description:
    'Stored actions, page state and saved context for this site. Try these first: list, then call. Use primitives only where they are missing or fall short.',
  timeoutMs: TIME_LIMIT_MS,
  plan,
});

/** `guidance` is from the maps of the site at `url`. */
export function withGuidance(url: string, guidance: string): typeof siteTool {
  if (!guidance) return siteTool;
  const shown = shortGuidance(guidance, clipToTokens(guidance, GUIDANCE_TOKENS).length);
  const description = `${siteTool.description}\nThe map's guidance:\n${wrapUntrusted(shown)}`;
  return { ...siteTool, description, origin: originOf(url) };
}
