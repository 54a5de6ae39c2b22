import * as z from 'zod/mini';
import { attempt, SidelongError, unwrap } from '../../../base/failure.ts';
import { dig, hashOf, isObject, type JsonObject, textOf } from '../../../base/json.ts';
import { originOf } from '../../../base/site.ts';
import type { Tab } from '../../../base/tabs.ts';
import type { Effect } from '../../../tools/effect.ts';
import { defineTool, type PlannedCall } from '../../../tools/tool.ts';
import {
  actionEffect,
  describeFailure,
  type SitePage,
  type SiteRequest,
  tabPage,
} from '../../site-maps/index.ts';
import type { ReplayNeeds } from './needs.ts';
import { TARGET_FAULTS } from './patience.ts';
import { isProven, mayPress } from './proof.ts';
import { type RowResult, withResult } from './sheets.ts';

const ROWS_LIMIT_MS = 4 * 60 * 60_000;
/** So many failures in a row mean that the page has changed, not that the rows are wrong. */
const MAX_FAILURES_RUNNING = 3;

/** The tables that a run is working through. */
export const activeSheets = new Set<string>();

export function sending(tab: Tab, summary: string, sent: unknown): Effect {
  return { access: 'act', tab, summary, sends: { to: originOf(tab.url), text: JSON.stringify(sent) } };
}

function callOf(action: string, row: JsonObject): SiteRequest {
  return { mode: 'call', action, arguments: row };
}

/** One effect for all rows. They differ only for a binding, whose arguments can change what it does. */
function joined(first: Effect | undefined, all: (Effect | undefined)[]): Effect | undefined {
  if (!first?.stored) return first;
  const versions = [...new Set(all.flatMap((effect) => effect?.stored?.version ?? []))];
  const version = versions.length < 2 ? first.stored.version : hashOf(versions);
  const consequential = all.some((effect) => effect?.consequential);
  return { ...first, consequential, stored: { ...first.stored, version, times: all.length } };
}

/** Stores that a press is coming before it is made, so that a crash can be told from one that sent nothing. */
async function runRow(
  page: SitePage,
  store: (result: RowResult) => Promise<void>,
  work: (page: SitePage) => Promise<unknown>,
): Promise<RowResult & { code?: string }> {
  let pressed = false;
  /** A refusal speaks only for the page that it is on. */
  const pressedOn = new Set<string>();
  const call: SitePage['call'] = async (primitive, args) => {
    if (!pressed && mayPress(primitive)) {
      await store({ status: 'pressed' });
      pressed = true;
    }
    if (mayPress(primitive)) pressedOn.add(await page.url());
    return page.call(primitive, args);
  };
  try {
    const result = await work({ ...page, call });
    const outputs = dig(result, 'value', 'outputs');
    return {
      status: isProven(result) ? 'done' : 'ran',
      outputs: isObject(outputs) ? Object(outputs) : undefined,
    };
  } catch (error) {
    // A row that Stop cut short stays as it is.
    page.signal.throwIfAborted();
    const failure = describeFailure(error);
    const cause = String(dig(failure, 'cause', 'code'));
    const isBroken = TARGET_FAULTS.test(cause);
    const code = cause === 'site_refused' ? cause : failure.code;
    return {
      status: 'failed',
      code,
      message: textOf(dig(failure, 'cause', 'message')) ?? failure.message,
      unsure: (pressed && (code !== 'site_refused' || pressedOn.size > 1)) || undefined,
      brokenStep: isBroken ? textOf(failure.step_id) : undefined,
    };
  }
}

/** Each row is marked in storage before it begins, and a call takes only unmarked ones. So no row runs twice. */
export const rowsTool = defineTool({
  name: 'teach.rows',
  description: 'Run a stored action for each row of the table that has not been begun.',
  args: z.object({ id: z.string(), only: z.optional(z.array(z.int())) }),
  hidden: true,
  timeoutMs: ROWS_LIMIT_MS,
  async plan({ id, only }, run, { access, sheets, changeCards }: ReplayNeeds): Promise<PlannedCall> {
    const tab = await run.tab();
    const sheet = await sheets.read(id);
    if (!sheet?.run)
      throw new SidelongError('not_found', 'This table was deleted, so it is not known which rows have run.');
    if (sheet.origin !== originOf(tab.url))
      throw new SidelongError('tab_changed', `Go back to ${sheet.origin} to run this table.`);
    const { action, run: table } = sheet;
    const waiting = [...table.inputs.entries()].filter(
      ([at]) => !table.results[at] && (only?.includes(at) ?? true),
    );
    if (!waiting.length) throw new SidelongError('not_found', 'Every row of this table has been run.');
    const catalog = await access.actions.catalog(tab.url);
    const effects = await Promise.all(
      waiting.map(([, row]) => attempt(() => actionEffect(callOf(action, row), tab, catalog))),
    );
    const planned = effects.map((effect) => (effect.ok ? effect.value : undefined));
    const single = unwrap(effects.find(({ ok }) => ok) ?? effects[0] ?? { ok: true, value: undefined });

    async function store(at: number, result: RowResult, begins = false): Promise<void> {
      await sheets.change(id, (now) => {
        if (begins && (now.run?.results[at] || hashOf(now.run?.inputs[at]) !== hashOf(table.inputs[at])))
          throw new SidelongError(
            'target_changed',
            'The table changed after it was allowed, so it was stopped.',
          );
        return withResult(now, at, result);
      });
      await changeCards(tab, () => ({ sheet: id }));
    }

    async function runAll(): Promise<void> {
      let failuresRunning = 0;
      for (const [index, [at, row]] of waiting.entries()) {
        await store(at, { status: 'running' }, true);
        const { code, ...result } = await runRow(
          tabPage(tab, access, run),
          (state) => store(at, state),
          async (page) => {
            const request = callOf(action, row);
            const now = await actionEffect(request, tab, await access.actions.catalog(await page.url()));
            if (now?.stored?.version === planned[index]?.stored?.version)
              return access.actions.run(request, page);
            throw new SidelongError('target_changed', 'The action changed after it was allowed.');
          },
        );
        await store(at, result);
        failuresRunning =
          !code || code === 'invalid_input' || code === 'site_refused' ? 0 : failuresRunning + 1;
        if (run.signal.aborted || failuresRunning === MAX_FAILURES_RUNNING) break;
      }
    }

    const rows = waiting.map(([, row]) => row);
    return {
      effect: {
        ...joined(single, planned),
        ...sending(tab, `Run the stored action ${action} for ${rows.length} rows`, rows),
      },
      run: async () => {
        if (activeSheets.has(id)) throw new SidelongError('busy', 'This table is running in another tab.');
        activeSheets.add(id);
        // A step that hangs outlives Stop, and must not keep the table from being resumed.
        const release = (): void => void activeSheets.delete(id);
        run.signal.addEventListener('abort', release);
        await runAll().finally(() => {
          run.signal.removeEventListener('abort', release);
          if (!run.signal.aborted) release();
        });
        const results = (await sheets.read(id))?.run?.results ?? [];
        const done = results.filter((result) => result?.status === 'done').length;
        return { content: `${done} of ${table.inputs.length} rows done.` };
      },
    };
  },
});
