import { SidelongError } from '../../../base/failure.ts';
import { type JsonObject, jsonBytes } from '../../../base/json.ts';
import { fillSlots } from '../expression/slots.ts';
import type { Step, Workflow } from '../map/schema.ts';
import { describeFailure } from '../map/site-error.ts';
import type { SitePage } from '../map/site-page.ts';
import { stepFailure } from './failure.ts';
import { isFinal, type Root, runStep } from './step.ts';

const MAX_OUTPUT_BYTES = 32_000;

/** Runs the steps in order and evaluates the output. Throws a `SiteError` that names the step that failed. */
export async function runWorkflow(
  workflow: Workflow,
  input: JsonObject,
  page: SitePage,
  pageFor: (step: Step) => SitePage = () => page,
): Promise<{ value: unknown; warnings: string[] }> {
  const root: Root = { input, steps: {}, item: null, index: null };
  const completed: string[] = [];
  const warnings: string[] = [];
  for (const step of workflow.steps) {
    const outcome = await runStep(step, root, pageFor(step));
    const { result, unsettled, exhausted, dropped } = outcome;
    const { id } = step;
    const { ok, skipped } = result;
    root.steps[id] = result;
    if (!ok && (exhausted || isFinal(result.error) || step.on_error !== 'continue')) {
      throw stepFailure(step, outcome, completed);
    }
    if (ok && !skipped) completed.push(id);
    if (unsettled) warnings.push(`After step "${id}": ${unsettled.message}`);
    if (dropped) warnings.push(`Step "${id}" left out ${dropped} items beyond its max_items.`);
  }
  return { value: await outputOf(workflow, root), warnings };
}

async function outputOf({ output }: Workflow, root: Root): Promise<unknown> {
  try {
    const value =
      output === undefined ? { steps: root.steps } : await fillSlots(output, root, MAX_OUTPUT_BYTES);
    if (jsonBytes(value) <= MAX_OUTPUT_BYTES) return value ?? null;
  } catch (error) {
    const { code, message } = describeFailure(error);
    if (code !== 'expression_output_too_large')
      throw new SidelongError(code, `Every step ran, but not the output. ${message}`);
  }
  throw new SidelongError(
    'workflow_output_too_large',
    `Every step ran, but the output is above the limit of ${MAX_OUTPUT_BYTES} bytes.`,
  );
}
