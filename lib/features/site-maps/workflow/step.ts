import { sleep } from '../../../base/async.ts';
import { type Failure, SidelongError } from '../../../base/failure.ts';
import { isObject, type JsonObject } from '../../../base/json.ts';
import { fillObject, fillSlots } from '../expression/slots.ts';
import type { Step } from '../map/schema.ts';
import { describeFailure } from '../map/site-error.ts';
import type { SitePage } from '../map/site-page.ts';

const SETTLE_TIMEOUT_MS = 8000;
const MAX_WAIT_MS = 30_000;

/** No `on_error` or retry gets past these: the user said no, the tab is gone, or the run is over its limits. */
const FINAL_CODES = new Set(['denied', 'never_read', 'tab_closed', 'tab_changed', 'workflow_limit_exceeded']);

/** What expressions find at `steps.<id>`. */
export interface StepResult {
  ok: boolean;
  output?: unknown;
  error?: Failure;
  skipped?: true;
  items?: StepResult[];
  attempts?: StepResult[];
}

export interface StepOutcome {
  result: StepResult;
  /** Its retries ran out. */
  exhausted?: true;
  /** Why the wait after a retry step did not end in time, which does not fail the step. */
  unsettled?: Failure;
  /** How many items `max_items` left out. */
  dropped?: number;
}

/** The root object of a workflow's expressions. */
export interface Root {
  input: JsonObject;
  steps: Record<string, StepResult>;
  item: unknown;
  index: number | null;
}

/** A nested action's failure has the step's as its cause. */
export function isFinal(failure: unknown): boolean {
  return isObject(failure) && (FINAL_CODES.has(String(failure.code)) || isFinal(failure.cause));
}

function failed(error: unknown, page: SitePage): StepResult {
  page.signal.throwIfAborted();
  const failure = describeFailure(error);
  // Maps written for other runtimes look for the error under `output`.
  return { ok: false, error: failure, output: { ok: false, error: failure } };
}

async function call(primitive: string, args: JsonObject, page: SitePage): Promise<StepResult> {
  try {
    page.signal.throwIfAborted();
    return { ok: true, output: await page.call(primitive, args) };
  } catch (error) {
    return failed(error, page);
  }
}

/** Throws only on Stop. */
export async function runStep(step: Step, root: Root, page: SitePage): Promise<StepOutcome> {
  try {
    if (step.when !== undefined && !(await fillSlots(step.when, root)))
      return { result: { ok: true, skipped: true } };
    if (step.for_each !== undefined) return await runForEach(step, root, page);
    if (step.retry_until !== undefined) return await runUntil(step, root, page);
    return await runOnce(step, root, page);
  } catch (error) {
    return { result: failed(error, page) };
  }
}

async function runOnce(step: Step, root: Root, page: SitePage): Promise<StepOutcome> {
  const result = await call(step.primitive, await fillObject(step.args ?? {}, root), page);
  if (!result.ok || !step.settle_after) return { result };
  root.steps[step.id] = result;
  const error = await settle(step.settle_after, root, page);
  return { result: error ? { ...result, ok: false, error } : result };
}

async function runForEach(step: Step, root: Root, page: SitePage): Promise<StepOutcome> {
  const all = await fillSlots(step.for_each, root);
  if (!Array.isArray(all)) {
    throw new SidelongError(
      'workflow_loop_input_invalid',
      'for_each must give an array. Wrap it in $append([], …).',
    );
  }
  const chosen = all.slice(0, step.max_items);
  const items: StepResult[] = [];
  for (const [index, item] of chosen.entries()) {
    const result = await call(
      step.primitive,
      await fillObject(step.args ?? {}, { ...root, item, index }),
      page,
    );
    items.push(result);
    if (isFinal(result.error) || (!result.ok && step.on_error !== 'continue')) break;
  }
  const error = items.findLast(({ ok }) => !ok)?.error;
  return { result: { ok: !error, items, error }, dropped: all.length - chosen.length };
}

async function runUntil(step: Step, root: Root, page: SitePage): Promise<StepOutcome> {
  const attempts: StepResult[] = [];
  for (let index = 0; ; index++) {
    const last = await call(step.primitive, await fillObject(step.args ?? {}, { ...root, index }), page);
    // A primitive that could not run has not shown that its target is gone.
    if (isFinal(last.error) || last.error?.code === 'capability_unavailable') return { result: last };
    attempts.push(last);
    root.steps[step.id] = last;
    if (await fillSlots(step.retry_until, root)) {
      const error = step.settle_after && (await settle(step.settle_after, root, page));
      if (isFinal(error)) return { result: { ok: false, error } };
      return { result: { ok: true, output: last.output, attempts }, unsettled: error };
    }
    if (index + 1 >= (step.max_attempts ?? 1))
      return { result: { ...last, ok: false, attempts }, exhausted: true };
    if (!step.after_each) continue;
    const between = await call(
      step.after_each.primitive,
      await fillObject(step.after_each.args ?? {}, root),
      page,
    );
    if (isFinal(between.error)) return { result: between };
  }
}

async function settle(
  wait: NonNullable<Step['settle_after']>,
  root: Root,
  page: SitePage,
): Promise<Failure | undefined> {
  if (wait.delay_ms !== undefined) {
    await sleep(wait.delay_ms, page.signal);
    return undefined;
  }
  const { locator, state = 'visible', timeout_ms: timeout = SETTLE_TIMEOUT_MS } = wait;
  const args = await fillObject({ locator, state, timeout_ms: Math.min(timeout, MAX_WAIT_MS) }, root);
  const { error } = await call('locator.wait_for', args, page);
  if (error?.code !== 'timeout') return error;
  const message = `${JSON.stringify(args.locator)} was not ${args.state} within ${args.timeout_ms} ms of the step.`;
  return { code: 'workflow_settle_timeout', message };
}
