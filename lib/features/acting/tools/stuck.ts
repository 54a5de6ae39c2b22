import { untilAborted } from '../../../base/async.ts';
import { attempt, type Outcome } from '../../../base/failure.ts';

const STUCK_MS = 10_000;

export const NO_ANSWER = {
  code: 'page_unresponsive',
  message:
    'The page does not answer. It may be showing a dialog of the browser, such as “Leave site?”, which only the user can answer. The step may take effect once they do.',
};

/** A page that shows a dialog of the browser's runs no script until that is answered. Only Stop throws. */
export async function unlessStuck<T>(work: () => Promise<T>, signal: AbortSignal): Promise<Outcome<T>> {
  const late = AbortSignal.timeout(STUCK_MS);
  const outcome = await attempt(() => untilAborted(work(), AbortSignal.any([signal, late])));
  signal.throwIfAborted();
  return !outcome.ok && late.aborted ? { ok: false, failure: NO_ANSWER } : outcome;
}
