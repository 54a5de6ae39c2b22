import type { ReactNode } from 'react';
import { useStore } from 'zustand';
import type { Failure } from '../../lib/base/failure.ts';
import { failureStrings } from '../strings/failures.ts';
import { useStrings } from '../strings/use-strings.ts';
import { useSession } from './session-context.ts';

const FOR_VISITOR: Record<string, keyof typeof failureStrings> = {
  model_rate_limit: 'visitorBusy',
  model_unreachable: 'visitorOffline',
  model_cut_off: 'visitorOffline',
  model_context_overflow: 'visitorTooLong',
  model_no_vision: 'failure_model_no_vision',
};

/** The catalog's headline for the failure, then its cause: in a translation's words if it has any, or as it came. */
export function FailureText({ failure: { code, message } }: { failure: Failure }): ReactNode {
  const strings = useStrings<Record<string, string>>(failureStrings);
  const modelFixed = useStore(useSession().store, ({ state }) => state?.modelFixed);
  // The owner gets the cause, in the `error` event. Only the visitor can lift their browser's block.
  if (modelFixed && code.startsWith('model_') && code !== 'model_blocked')
    return <p>{strings[FOR_VISITOR[code] ?? 'visitorUnavailable']}</p>;
  const headline = strings[`failure_${code}`];
  return (
    <>
      {headline && (
        <p>
          <strong>{headline}</strong>
        </p>
      )}
      <p dir="auto">{strings[`cause_${code}`] ?? message}</p>
    </>
  );
}
