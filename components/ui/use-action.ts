import { useState } from 'react';
import { attempt, type Failure } from '../../lib/base/failure.ts';

interface Action {
  busy: boolean;
  failure?: Failure;
  /** Resolves to whether it worked. */
  run(work: () => Promise<unknown>): Promise<boolean>;
}

/** A request whose progress and failure show beside the control that made it. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });
  async function run(work: () => Promise<unknown>): Promise<boolean> {
    setState({ busy: true });
    const outcome = await attempt(work);
    setState({ busy: false, failure: outcome.ok ? undefined : outcome.failure });
    return outcome.ok;
  }
  return { ...state, run };
}
