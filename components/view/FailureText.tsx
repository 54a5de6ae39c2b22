import type { ReactNode } from 'react';
import type { Failure } from '../../lib/base/failure.ts';
import { failureStrings } from '../strings/failures.ts';
import { useStrings } from '../strings/use-strings.ts';

/** The catalog's headline for the failure, then its particular cause. */
export function FailureText({ failure }: { failure: Failure }): ReactNode {
  const headlines = useStrings<Record<string, string>>(failureStrings);
  const headline = headlines[`failure_${failure.code}`];
  return (
    <>
      {headline && (
        <p>
          <strong>{headline}</strong>
        </p>
      )}
      <p dir="auto">{failure.message}</p>
    </>
  );
}
