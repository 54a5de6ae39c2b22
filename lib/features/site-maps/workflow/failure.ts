import type { Step } from '../map/schema.ts';
import { SiteError } from '../map/site-error.ts';
import { isFinal, type StepOutcome } from './step.ts';

const CLASSES = {
  target_not_found: {
    state: 'precondition',
    recovery: 'Look at the page to see whether it is in the state that this action expects.',
  },
  control_not_ready: { state: 'readiness', recovery: 'Wait for the page, then check its state.' },
  overlay_interference: {
    state: 'mutation',
    recovery: 'Close what covers the target, then check the state of the page.',
  },
  postcondition_failed: {
    state: 'postcondition',
    recovery: 'Check what the page now shows before doing anything again.',
  },
};

function classify(code: string | undefined): keyof typeof CLASSES {
  if (code === undefined || code === 'state_postcondition_failed') return 'postcondition_failed';
  if (code === 'target_not_found' || code === 'frame_not_found') return 'target_not_found';
  return code === 'target_not_actionable' ? 'overlay_interference' : 'control_not_ready';
}

/** Says where a workflow stopped and what it had already done, so that nobody repeats that blindly. */
export function stepFailure(step: Step, { result, exhausted }: StepOutcome, completed: string[]): SiteError {
  const { error: cause } = result;
  const failureClass = classify(cause?.code);
  const recoverable = !isFinal(cause);
  const what = exhausted ? `did not meet retry_until in ${step.max_attempts} attempts` : 'failed';
  return new SiteError(
    exhausted ? 'workflow_retry_exhausted' : 'workflow_step_failed',
    `Step "${step.id}" ${what}. ${cause?.message ?? ''}`.trim(),
    {
      step_id: step.id,
      primitive: step.primitive,
      cause: cause ?? null,
      failure_class: failureClass,
      failed_state: CLASSES[failureClass].state,
      completed_steps: completed,
      retryable: recoverable && !completed.length && cause?.code !== 'workflow_settle_timeout',
      recoverable,
      safe_recovery: recoverable ? CLASSES[failureClass].recovery : 'Do not try another way. Tell the user.',
    },
  );
}
