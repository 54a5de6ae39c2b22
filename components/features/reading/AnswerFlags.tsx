import { TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Checks } from '../../../lib/features/reading/passages/checks.ts';
import { fill, useStrings } from '../../strings/use-strings.ts';
import { Callout } from '../../ui/Callout.tsx';
import { checkStrings } from './strings.ts';

export { checkAnswer } from '../../../lib/features/reading/passages/checks.ts';

export function AnswerFlags({ quotations, doubts, matched }: Checks): ReactNode {
  const strings = useStrings(checkStrings);
  return (
    <>
      {quotations.length + doubts.length > 0 && (
        <Callout tone="warning" icon={TriangleAlert} role="note">
          {quotations.length > 0 && <p>{strings.quotationsUnsupported}</p>}
          {quotations.map((quotation) => (
            <p key={quotation} dir="auto">
              “{quotation}”
            </p>
          ))}
          {doubts.map(({ sentence, missing }) => (
            <p key={sentence} title={sentence}>
              {fill(strings.claimUnsupported, { missing: missing.join(', ') })}
            </p>
          ))}
        </Callout>
      )}
      {matched && <div className="muted">{strings.citationsMatched}</div>}
    </>
  );
}
