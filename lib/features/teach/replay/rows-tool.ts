import * as z from 'zod/mini';
import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import { hashOf, type JsonObject } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import { soundsConsequential } from '../../../tools/named-consequence.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import { type Effect, type PlannedCall, parseArguments, type Tool } from '../../../tools/tool.ts';
import { assertCallable, callAction } from '../../site-maps/actions/call.ts';
import type { SiteRequest } from '../../site-maps/actions/request.ts';
import { Findings } from '../../site-maps/map/findings.ts';
import { parseMap } from '../../site-maps/map/parse.ts';
import { actionEffect } from '../../site-maps/tools/action-effect.ts';
import { tabPage } from '../../site-maps/tools/tab-page.ts';
import { readJson } from '../../workspace/files/text.ts';
import { compile } from '../lesson/compile.ts';
import { withTaught } from '../lesson/map-file.ts';
import { siteAccessOf } from '../recording.ts';
import { changeDesk, readDesk } from './cards.ts';

const TRY_LIMIT_MS = 10 * 60_000;
const ROWS_LIMIT_MS = 4 * 60 * 60_000;
/** So many failures in a row mean that the page has changed, not that the rows are wrong. */
const MAX_FAILURES_RUNNING = 3;

const trySchema = z.object({ arguments: z.record(z.string(), z.unknown()) });
const rowsSchema = z.object({ id: z.string() });

function acting(tab: Tab, summary: string, sent: unknown): Effect {
  return { access: 'act', tab, summary, sends: { to: originOf(tab.url), text: JSON.stringify(sent) } };
}

export const tryTool: Tool = {
  name: 'teach.try',
  description: 'Run the action that is being reviewed.',
  parameters: { type: 'object' },
  timeoutMs: TRY_LIMIT_MS,
  async plan(args, context): Promise<PlannedCall> {
    const given = parseArguments(trySchema, args).arguments;
    const tab = await targetTab(context);
    const access = await siteAccessOf(context.host);
    const { review } = await readDesk(context.host, tab);
    const lesson = review?.origin === originOf(tab.url) ? review.lesson : undefined;
    const map = lesson && parseMap(readJson(withTaught(undefined, compile(lesson))), new Findings());
    const action = map?.actions[0];
    if (!map || !action) throw new SidelongError('not_found', 'No action is being reviewed on this site.');
    assertCallable(action, given);
    return {
      effect: {
        ...acting(tab, `Try the action ${action.name}`, given),
        consequential: soundsConsequential(action.name),
        stored: { name: `teach.try ${action.name}`, version: hashOf([action.form, action.extensions]) },
      },
      run: async (signal, callStep) => {
        const value = await callAction(
          action,
          map,
          given,
          tabPage(tab, access, { ...context, signal }, callStep),
        );
        return { text: JSON.stringify(value), value, untrusted: true };
      },
    };
  },
};

function callOf(action: string, row: JsonObject): SiteRequest {
  return { mode: 'call', action, arguments: row };
}

/** One effect for all rows. They differ only for a binding, whose arguments can change what it does. */
function joined(first: Effect | undefined, all: (Effect | undefined)[]): Effect | undefined {
  const versions = [...new Set(all.flatMap((effect) => effect?.stored?.version ?? []))];
  if (!first?.stored || versions.length < 2) return first;
  const consequential = all.some((effect) => effect?.consequential);
  return { ...first, consequential, stored: { ...first.stored, version: hashOf(versions) } };
}

/** Each row is marked before it begins, and a call goes on after the last mark. So Retry runs no row twice. */
export const rowsTool: Tool = {
  name: 'teach.rows',
  description: 'Run a stored action for each row of the table that has not been begun.',
  parameters: { type: 'object' },
  timeoutMs: ROWS_LIMIT_MS,
  async plan(args, context): Promise<PlannedCall> {
    const { id } = parseArguments(rowsSchema, args);
    const tab = await targetTab(context);
    const access = await siteAccessOf(context.host);
    const { sheet } = await readDesk(context.host, tab);
    if (sheet?.run?.id !== id) {
      throw new SidelongError(
        'not_found',
        'This table is no longer open, so it is not known which rows have run. Check the site, and paste the rest.',
      );
    }
    const { action, run } = sheet;
    const results = run.results.map((each) =>
      each.status === 'running' ? { status: 'stopped' as const } : each,
    );
    const rows = run.inputs.slice(results.length);
    if (!rows.length) throw new SidelongError('not_found', 'Every row of this table has been run.');
    const show = (): Promise<void> =>
      changeDesk(context.host, tab, () => ({ sheet: { ...sheet, run: { ...run, results: [...results] } } }));
    const catalog = await access.actions.catalog(tab.url);
    const effects = await Promise.all(
      rows.map((row) => attempt(() => actionEffect(callOf(action, row), tab, catalog))),
    );
    const planned = effects.map((effect) => (effect.ok ? effect.value : undefined));
    const single = unwrap(effects.find(({ ok }) => ok) ?? effects[0] ?? { ok: true, value: undefined });
    return {
      effect: {
        ...joined(single, planned),
        ...acting(tab, `Run the stored action ${action} for ${rows.length} rows`, rows),
      },
      run: async (signal, callStep) => {
        const page = tabPage(tab, access, { ...context, signal }, callStep);
        let failuresRunning = 0;
        // Another conversation may have run some while this one waited for its yes.
        const current = (await readDesk(context.host, tab)).sheet?.run;
        if (current?.id !== id || current.results.length !== results.length)
          throw new SidelongError(
            'target_changed',
            'The table changed after it was allowed, so nothing ran.',
          );
        for (const [index, row] of rows.entries()) {
          const at = results.push({ status: 'running' }) - 1;
          await show();
          const outcome = await attempt(async () => {
            const request = callOf(action, row);
            const now = await actionEffect(request, tab, await access.actions.catalog(await page.url()));
            if (now?.stored?.version === planned[index]?.stored?.version)
              return access.actions.run(request, page);
            throw new SidelongError('target_changed', 'The action changed after it was allowed.');
          });
          // A row that Stop cut short stays as it is: it may be half done.
          if (!outcome.ok) signal.throwIfAborted();
          results[at] = outcome.ok
            ? { status: 'done' }
            : { status: 'failed', message: outcome.failure.message };
          await show();
          failuresRunning = outcome.ok || outcome.failure.code === 'invalid_input' ? 0 : failuresRunning + 1;
          if (signal.aborted || failuresRunning === MAX_FAILURES_RUNNING) break;
        }
        const done = results.filter(({ status }) => status === 'done').length;
        return { text: `${done} of ${run.inputs.length} rows done.` };
      },
    };
  },
};
