import * as z from 'zod/mini';
import { attempt, SidelongError, unwrap } from '../../../common/failure.ts';
import type { JsonObject } from '../../../common/json.ts';
import type { Tab } from '../../../page/pages.ts';
import { originOf } from '../../../tools/origin.ts';
import { targetTab } from '../../../tools/target-tab.ts';
import { type Effect, type PlannedCall, parseArguments, type Tool } from '../../../tools/tool.ts';
import { assertCallable, callAction } from '../../actions/call.ts';
import type { SiteRequest } from '../../actions/request.ts';
import { Findings } from '../../map/findings.ts';
import { parseMap } from '../../map/parse.ts';
import { actionEffect } from '../../tools/action-effect.ts';
import { tabPage } from '../../tools/tab-page.ts';
import { readJson } from '../../workspace/text.ts';
import { compile } from '../compile.ts';
import { changeDesk, readDesk, type Sheet } from '../desk.ts';
import { withTaught } from '../map-file.ts';
import { siteAccessOf } from '../recording.ts';
import { MAX_ROWS } from '../table.ts';

const TRY_LIMIT_MS = 10 * 60_000;
const ROWS_LIMIT_MS = 4 * 60 * 60_000;
/** So many failures in a row mean that the page has changed, not that the rows are wrong. */
const MAX_FAILURES_RUNNING = 3;

const input = z.record(z.string(), z.unknown());
const trySchema = z.object({ arguments: input });
const rowsSchema = z.object({
  action: z.string(),
  rows: z.array(input).check(z.minLength(1), z.maxLength(MAX_ROWS)),
});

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
      effect: acting(tab, `Try the action ${action.name}`, given),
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

function sheetOf(action: string, rows: JsonObject[]): Sheet {
  const columns = [...new Set(rows.flatMap(Object.keys))];
  return { action, columns, rows: rows.map((row) => columns.map((column) => String(row[column] ?? ''))) };
}

export const rowsTool: Tool = {
  name: 'teach.rows',
  description: 'Run a stored action once for each row.',
  parameters: { type: 'object' },
  timeoutMs: ROWS_LIMIT_MS,
  async plan(args, context): Promise<PlannedCall> {
    const { action, rows } = parseArguments(rowsSchema, args);
    const tab = await targetTab(context);
    const access = await siteAccessOf(context.host);
    const results: NonNullable<Sheet['results']> = [];
    const show = (): Promise<void> =>
      changeDesk(context.host, tab, () => ({ sheet: { ...sheetOf(action, rows), results } }));
    // A row that fits the schema stands for all: what the action may do does not depend on its arguments.
    const catalog = await access.actions.catalog(tab.url);
    const effects = await Promise.all(
      rows.map((row) => attempt(() => actionEffect(callOf(action, row), tab, catalog))),
    );
    const single = unwrap(effects.find(({ ok }) => ok) ?? effects[0] ?? { ok: true, value: undefined });
    return {
      effect: { ...single, ...acting(tab, `Run the stored action ${action} for ${rows.length} rows`, rows) },
      run: async (signal, callStep) => {
        const page = tabPage(tab, access, { ...context, signal }, callStep);
        let failuresRunning = 0;
        for (const [at, row] of rows.entries()) {
          results[at] = { status: 'running' };
          await show();
          const outcome = await attempt(async () => {
            const request = callOf(action, row);
            const now = await actionEffect(request, tab, await access.actions.catalog(await page.url()));
            if (now?.stored?.version === single?.stored?.version) return access.actions.run(request, page);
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
        const value = { done, failed: results.length - done, not_run: rows.length - results.length };
        return { text: JSON.stringify(value), value };
      },
    };
  },
};
