import { CircleAlert, CircleCheck, LoaderCircle } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ModelChoice } from '../../lib/store/model-choice.ts';
import { modelStrings } from '../strings/models.ts';
import { fill, useStrings } from '../strings/use-strings.ts';
import { Chip } from '../ui/buttons.tsx';
import { Callout } from '../ui/Callout.tsx';
import { scrollToShow } from './form/scroll-to-show.ts';
import type { ConnectionTest } from './use-connection-test.ts';

interface TestReportProps {
  status: NonNullable<ConnectionTest['status']>;
  onFix(fix: Partial<ModelChoice>): void;
  onSave(): void;
}

export function TestResult({ status, onFix, onSave }: TestReportProps): ReactNode {
  const strings = useStrings(modelStrings);
  if (status === 'testing') {
    return (
      <p ref={scrollToShow} className="callout">
        <LoaderCircle className="spin" />
        {strings.modelTesting}
      </p>
    );
  }
  const { ok, message, fix } = status;
  return (
    <Callout ref={scrollToShow} tone={!ok && 'danger'} icon={ok ? CircleCheck : CircleAlert}>
      <p>{message}</p>
      {!ok && (
        <div className="actions">
          {fix && (
            <Chip
              primary
              label={fill(strings.modelUse, { value: 'id' in fix ? fix.id : fix.baseUrl })}
              onClick={() => onFix(fix)}
            />
          )}
          <Chip label={strings.modelSaveAnyway} onClick={onSave} />
        </div>
      )}
    </Callout>
  );
}
