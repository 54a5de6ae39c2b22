import * as z from 'zod/mini';
import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import { hashOf, type JsonObject } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Effect } from '../../../tools/effect.ts';
import { defineTool, type PlannedCall } from '../../../tools/tool.ts';
import { actionEffect, type SiteRequest, tabPage } from '../../site-maps/index.ts';
import type { ReplayNeeds } from './needs.ts';

const ROWS_LIMIT_MS = 4 * 60 * 60_000;
/** So many failures in a row mean that the page has changed, not that the rows are wrong. */
const MAX_FAILURES_RUNNING = 3;

export function sending(tab: Tab, summary: string, sent: unknown): Effect {
  return { access: 'act', tab, summary, sends: { to: originOf(tab.url), text: JSON.stringify(sent) } };
}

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
export const rowsTool = defineTool({
  name: 'teach.rows',
  description: 'Run a stored action for each row of the table that has not been begun.',
  args: z.object({ id: z.string() }),
  hidden: true,
  timeoutMs: ROWS_LIMIT_MS,
  async plan({ id }, run, { access, readCards, changeCards }: ReplayNeeds): Promise<PlannedCall> {
    const tab = await run.tab();
    const { sheet } = await readCards(tab);
    if (sheet?.run?.id !== id) {
      throw new SidelongError(
        'not_found',
        'This table is no longer open, so it is not known which rows have run. Check the site, and paste the rest.',
      );
    }
    const { action, run: table } = sheet;
    const results = table.results.map((each) =>
      each.status === 'running' ? { status: 'stopped' as const } : each,
    );
    const rows = table.inputs.slice(results.length);
    if (!rows.length) throw new SidelongError('not_found', 'Every row of this table has been run.');
    const show = (): Promise<void> =>
      changeCards(tab, () => ({ sheet: { ...sheet, run: { ...table, results: [...results] } } }));
    const catalog = await access.actions.catalog(tab.url);
    const effects = await Promise.all(
      rows.map((row) => attempt(() => actionEffect(callOf(action, row), tab, catalog))),
    );
    const planned = effects.map((effect) => (effect.ok ? effect.value : undefined));
    const single = unwrap(effects.find(({ ok }) => ok) ?? effects[0] ?? { ok: true, value: undefined });
    return {
      effect: {
        ...joined(single, planned),
        ...sending(tab, `Run the stored action ${action} for ${rows.length} rows`, rows),
      },
      run: async () => {
        const { signal } = run;
        const page = tabPage(tab, access, run);
        let failuresRunning = 0;
        // Another conversation may have run some while this one waited for its yes.
        const current = (await readCards(tab)).sheet?.run;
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
        return { content: `${done} of ${table.inputs.length} rows done.` };
      },
    };
  },
});
